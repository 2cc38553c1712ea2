"""The written-out gradients against autograd, and the descent against a full optimiser."""

import pytest
import torch
from torch.nn.functional import cross_entropy

from tacit_engine.network.head import Head
from tacit_engine.network.model import KnowledgeNetwork
from tests.engine.network import samples


@pytest.fixture(scope="module")
def network():
    return KnowledgeNetwork.fit(samples.digits()[0], width=8)


@pytest.fixture(scope="module")
def labels():
    return torch.from_numpy(samples.digits()[1]).long()


@pytest.fixture(scope="module")
def head(network, labels):
    return Head.fit(network.components[:8], labels)


def classification_loss(embedding, head, labels):
    squares = (embedding.T[:, None] - head.prototypes.T).square().sum(dim=2)
    return (
        cross_entropy(-squares, labels, reduction="sum") + squares.gather(1, labels[:, None]).sum()
    )


def somewhere(width, rows):
    return torch.randn(width, rows, generator=torch.Generator().manual_seed(0)).requires_grad_()


def test_the_decoders_gradient_is_autograds(network):
    embedding = somewhere(8, network.rows)
    network.decoder.loss(embedding, network.components).sum().backward()
    written = network.decoder.half_gradient(embedding.detach(), network.components)
    torch.testing.assert_close(2 * written, embedding.grad, atol=1e-4, rtol=1e-4)


def test_the_heads_gradient_is_autograds(head, labels):
    embedding = somewhere(18, len(labels))
    classification_loss(embedding, head, labels).backward()
    written = head.half_gradient(embedding.detach(), head.prototypes[:, labels])
    torch.testing.assert_close(2 * written, embedding.grad, atol=1e-4, rtol=1e-4)


def test_prototypes_are_class_means_with_an_offset(network, labels, head):
    means = [network.components[:8, labels == label].mean(dim=1) for label in range(10)]
    torch.testing.assert_close(head.prototypes, torch.cat([torch.stack(means, 1), torch.eye(10)]))


def test_the_decoder_recovers_some_of_what_the_width_leaves_out(network):
    components = network.components
    identity_alone = components[8:].square().sum()
    assert network.decoder.loss(components[:8], components).sum() < 0.85 * identity_alone


@pytest.mark.parametrize("clr", [0.1, 0.5, 0.9])
def test_the_steps_come_close_to_the_minimum_of_the_loss(network, labels, head, clr):
    def loss(embedding):
        reconstruction = network.decoder.loss(embedding[:8], network.components).sum()
        reconstruction = reconstruction + embedding[8:].square().sum()
        return (1 - clr) * reconstruction + clr * classification_loss(embedding, head, labels)

    start = torch.cat([network.components[:8], torch.zeros(10, network.rows)])
    best = start.clone().requires_grad_()
    for _ in range(200):
        best.detach().sub_(torch.autograd.grad(loss(best), best)[0], alpha=0.05)
    ours = torch.from_numpy(network.embed(labels.int().numpy(), clr).T)
    assert loss(start) - loss(ours) > 0.95 * (loss(start) - loss(best))

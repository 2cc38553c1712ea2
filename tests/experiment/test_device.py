from tests.experiment.samples import QUICK


def test_a_model_names_the_device_that_trained_it(experiment):
    model = experiment.train(**QUICK, threads=1)
    assert (model.device, model.repeatable) == ("cpu", True)

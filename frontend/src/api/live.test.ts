import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ApiError } from "./client";
import { coalesced } from "./live";
import { patiently } from "./patience";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("calls during a run make one more run", async () => {
  const work = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 10)));
  const call = coalesced(work);
  for (let calls = 0; calls < 5; calls++) call();
  await vi.runAllTimersAsync();
  expect(work).toHaveBeenCalledTimes(2);
});

test("a request is repeated through an outage, ever more slowly, but not after a refusal", async () => {
  const statuses = [undefined, 502, 503, 503, 404];
  const times: number[] = [];
  const request = async () => {
    times.push(Date.now());
    throw new ApiError({ status: statuses[times.length - 1], detail: `Try ${times.length}` });
  };
  const refused = expect(patiently(request, new AbortController().signal)).rejects.toThrow("Try 5");
  await vi.runAllTimersAsync();
  await refused;
  const pauses = times.slice(1).map((time, index) => time - times[index]);
  expect(pauses).toEqual(pauses.toSorted((a, b) => a - b));
  expect(pauses[3]).toBeGreaterThanOrEqual(1000);
});

test("work that is no longer wanted stops waiting", async () => {
  const controller = new AbortController();
  const request = vi.fn(() => Promise.reject(new ApiError(undefined)));
  const waiting = patiently(request, controller.signal, () => controller.abort());
  const stopped = expect(waiting).rejects.toThrow("abort");
  await vi.runAllTimersAsync();
  await stopped;
  expect(request).toHaveBeenCalledOnce();
});

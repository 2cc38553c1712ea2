import type { Reporter, TestCase, TestError, TestResult } from "@playwright/test/reporter";

/** Leaves the standard output to the benchmarks' tables. */
export default class Tables implements Reporter {
  onStdOut(chunk: string | Buffer) {
    process.stdout.write(chunk);
  }

  onError(error: TestError) {
    console.error(error.stack ?? error.message);
  }

  onTestEnd(test: TestCase, { errors, status }: TestResult) {
    if (status === "skipped") console.error(`Skipped: ${test.annotations[0].description}`);
    errors.forEach(this.onError);
  }
}

import type { SweepFile } from "./space";

interface Strategy {
  value: NonNullable<SweepFile["strategy"]>;
  label: string;
  help: string;
  /** Whether it cuts a range into steps. */
  gridded: boolean;
  /** The parts of the configuration that it reads. */
  settings: ("trials" | "rounds" | "objective" | "seed")[];
}

export const STRATEGIES: Strategy[] = [
  {
    value: "grid",
    label: "Grid",
    help: "Tries every combination of the values.",
    gridded: true,
    settings: [],
  },
  {
    value: "multiscale",
    label: "Multi-scale grid",
    help: "Tries a grid, then finer ones around the best model so far.",
    gridded: true,
    settings: ["rounds", "objective"],
  },
  {
    value: "random",
    label: "Random",
    help: "Draws each trial at random, which suits many hyperparameters at once.",
    gridded: false,
    settings: ["trials", "seed"],
  },
  {
    value: "bayes",
    label: "Bayesian",
    help: "Learns from the finished trials where the next is likely to do best.",
    gridded: false,
    settings: ["trials", "objective", "seed"],
  },
];

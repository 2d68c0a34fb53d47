// The system's own Chromium, for the tests and the benchmark.

import { execSync } from "node:child_process";

export const LAUNCH_OPTIONS = {
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
  args: ["--disable-gpu"],
};

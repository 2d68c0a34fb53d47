import { defineConfig } from "@playwright/test";

import { LAUNCH_OPTIONS } from "./chromium.js";

export default defineConfig({
  testDir: "tests",
  outputDir: "../../target/playwright",
  reporter: "list",
  // The games run at the CPC's own pace, so most of the time is spent waiting.
  fullyParallel: true,
  workers: 3,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: { launchOptions: LAUNCH_OPTIONS, locale: "en-GB", screenshot: "only-on-failure" },
});

// Takes the README's picture, of the broken agent's page, and writes it to the file that the argument names.
import { broken, launch, save, startuplint } from "./harness.js";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1180, height: 800 } });
await page.goto(save("broken", startuplint("map", "-format=html", broken)));
await page.getByRole("link", { name: /early-reporter/ }).click();
await page.locator("path.launch").first().waitFor({ state: "attached" });
await page.locator(".frame").screenshot({ path: process.argv[2] });
await browser.close();

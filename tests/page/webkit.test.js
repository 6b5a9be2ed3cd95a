// The main flow in WebKitGTK, the engine of Safari, under its own WebDriver.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Builder, By, Key, Origin } from "selenium-webdriver";
import { serve } from "../support/browser.js";

const isInstalled = spawnSync("sh", ["-c", "command -v WebKitWebDriver && command -v xvfb-run"]).status === 0;

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

async function launchWebKit(context) {
  const port = await freePort();
  // It has no headless mode, so it gets a virtual screen.
  const command = [
    "-a",
    "-s",
    "-screen 0 1400x1000x24",
    "WebKitWebDriver",
    `--port=${port}`,
    "--host=127.0.0.1",
  ];
  const server = spawn("xvfb-run", command, { detached: true, stdio: "ignore" });
  context.after(() => process.kill(-server.pid));
  const url = `http://127.0.0.1:${port}`;
  for (let tries = 0; tries < 100 && !(await fetch(`${url}/status`).catch(() => undefined)); tries++)
    await sleep(100);
  const driver = await new Builder()
    .usingServer(url)
    .withCapabilities({ browserName: "MiniBrowser" })
    .build();
  await driver.manage().window().setRect({ width: 1300, height: 950 });
  return driver;
}

test(
  "the main flow in WebKit",
  { skip: !isInstalled && !process.env.NEUROMATA_ALL_TESTS && "WebKitGTK is not installed" },
  async (context) => {
    const driver = await launchWebKit(context);
    const ROOT = 'const root = document.querySelector("neuromata-lab").shadowRoot;';
    const until = (script, ...args) =>
      driver.wait(() => driver.executeScript(ROOT + script, ...args), 30_000, `${script} ${args}`);
    const sees = (text) =>
      until('return root?.textContent.replace(/\\s+/g, " ").includes(arguments[0])', text);
    const find = (selector) => until("return root?.querySelector(arguments[0])", selector);
    const center = (selector) =>
      until(
        "const box = root.querySelector(arguments[0])?.getBoundingClientRect(); " +
          "return box && [box.x + box.width / 2, box.y + box.height / 2]",
        selector,
      );
    const click = async (name) => {
      const named = "(button) => (button.ariaLabel ?? button.textContent.trim()) === arguments[0]";
      await (
        await until(
          `return [...root.querySelectorAll("button:not([aria-disabled=true])")].find(${named})`,
          name,
        )
      ).click();
    };

    await driver.get((await serve("dist")).url);
    await driver.findElement(By.css("neuromata-lab"));
    await sees("DFA needs 18");
    await driver.actions().sendKeys(Key.ARROW_RIGHT).perform();
    await sees("After 1 of 8");
    const source = await find("#source");
    await driver.executeScript("arguments[0].focus(); arguments[0].select()", source);
    await driver.actions().sendKeys("ab*c?d+").perform();
    await sees("5 units");
    await until("return root.adoptedStyleSheets.length > 1");

    const [x, y] = (await center('.state[data-from="1"] .body')).map(Math.round);
    const dragging = driver.actions().move({ x, y, origin: Origin.VIEWPORT }).press();
    await dragging
      .move({ x: x + 20, y: y + 30, origin: Origin.VIEWPORT })
      .move({ x: x + 40, y: y + 60, origin: Origin.VIEWPORT })
      .release()
      .perform();
    const moved = await center('.state[data-from="1"] .body');
    assert.ok(Math.hypot(moved[0] - x - 40, moved[1] - y - 60) < 3, `${moved} from ${x},${y}`);
    assert.equal(
      await until('return getComputedStyle(root.querySelector(".canvas")).webkitUserSelect'),
      "none",
    );
    assert.equal(await driver.executeScript("return String(getSelection())"), "");

    await click("Random accepted word");
    await click("To the end");
    await sees("At the end, the network accepts, as the automaton does");
    await click("Network: menu");
    await click("Enlarge");
    await until('return root.querySelector(".enlarged").offsetWidth > 0.9 * innerWidth');
    await click("Leave the enlarged figure");
    await click("Stability");
    await sees("✓ Proved");
    await click("Break it");
    await sees("✗ Refuted");
    await driver.navigate().refresh();
    await sees("✗ Refuted");
    await click("Learn");
    await sees("✓ equal to the target");
    await click("Inspect");
    await sees("✗ Not on every word");
    await click("Break it");
    await click("To the end");
    await sees("the network accepts, but the automaton rejects");
    await click("Exercise");
    await sees("It can be solved");
    await driver.get(`${(await serve("dist")).url}lesson/automata.html`);
    await driver.wait(
      () =>
        driver.executeScript(`
      const root = document.querySelector("[remember]").shadowRoot;
      if (root?.querySelector(".verdict-label")) return root.textContent.includes("The answer is blank");
      if (root?.textContent.includes("not been checked")) root.querySelector(".check-row button").click();`),
      30_000,
    );
    await driver.quit();
  },
);

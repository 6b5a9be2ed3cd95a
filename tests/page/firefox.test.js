import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { serve } from "../support/browser.js";

const executablePath =
  process.env.FIREFOX ??
  spawnSync("sh", ["-c", "command -v firefox || command -v firefox-esr"], { encoding: "utf8" }).stdout.trim();

test(
  "the main flow in Firefox, served and from disk",
  { skip: !executablePath && !process.env.NEUROMATA_ALL_TESTS && "Firefox is not installed" },
  async (context) => {
    const browser = await launch({ browser: "firefox", executablePath });
    context.after(() => browser.close());
    for (const url of [(await serve("dist")).url, pathToFileURL("dist/neuromata.html").href]) {
      const page = await browser.newPage();
      const errors = [];
      page.on("pageerror", (error) => errors.push(error.message));
      await page.setViewport({ width: 1280, height: 800 });
      await page.goto(url);
      const sees = (text) =>
        page.waitForFunction(
          (text) =>
            document
              .querySelector("neuromata-lab")
              .shadowRoot?.textContent.replace(/\s+/g, " ")
              .includes(text),
          {},
          text,
        );
      const click = async (name) => {
        const find = (name) =>
          [
            ...document
              .querySelector("neuromata-lab")
              .shadowRoot.querySelectorAll("button:not([aria-disabled=true])"),
          ].find((button) => (button.ariaLabel ?? button.textContent.trim()) === name);
        await (await page.waitForFunction(find, {}, name)).click();
      };
      await sees("DFA needs 17");
      const source = await page.$(">>> #source");
      await source.evaluate((box) => box.select());
      await source.type("(a|b)*abb+");
      await sees("5 units");
      await click("Random accepted word");
      await click("To the end");
      await sees("At the end, the network accepts, as the automaton does");
      await click("Stability");
      await sees("✓ Proved");
      await click("Break it");
      await sees("✗ Refuted");
      await click("Learn");
      await sees("✓ equal to the target");
      await click("Inspect");
      await click("Break it");
      await click("To the end");
      await sees("the network accepts, but the automaton rejects");
      await click("Exercise");
      await sees("It can be solved");
      await click("Mark answers");
      await (
        await page.waitForSelector(">>> .marking")
      ).evaluate(
        (panel, word) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([word], "answer.txt"));
          panel.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
        },
        `000${"1".repeat(30)}`,
      );
      await sees("1 right");
      assert.deepEqual(errors, []);
    }
  },
);

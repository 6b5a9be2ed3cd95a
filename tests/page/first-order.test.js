import assert from "node:assert/strict";
import { test } from "node:test";
import { Automaton, Network } from "../support/core.js";
import { button, chooseForm, course, downloaded, openLab, panel, sees, textOf } from "../support/lab.js";

const chooseKind = (page, label) => page.getByLabel("Kind").selectOption({ label });

test("each kind reads the same tape, with the size and the output of the file that it exports", async () => {
  const page = await openLab({ source: "(a|b)*abb", word: "babba", step: 4 });
  for (const [label, architecture] of [
    ["Elman RNN", "rnn"],
    ["GRU", "gru"],
    ["LSTM", "lstm"],
  ]) {
    await chooseKind(page, label);
    await sees(page, `This ${label} is exactly`);
    await sees(page, "After 4 of 5 symbols, the network accepts, as the automaton does");
    await button(page, "Export").click();
    const network = Network.load(await downloaded(page, button(page, "safetensors")));
    await page.keyboard.press("Escape");
    assert.equal(network.architecture, architecture);
    assert.equal(network.verify(Automaton.fromRegex("(a|b)*abb")).verdict, "proved");
    const weights = network.tensors().reduce((sum, { values }) => sum + values.length, 0);
    assert.deepEqual(await page.locator(".sizes td[aria-current]").allTextContents(), [
      `${network.units}`,
      `${weights}`,
    ]);
    assert.match(await textOf(page, ".verdict-box"), new RegExp(network.run("babb").output.toFixed(2)));
    assert.equal(
      await panel(page, "network")
        .locator(".unit", { hasText: /clock\s+1.00/ })
        .count(),
      1,
    );
  }
  await page.keyboard.press("Control+z");
  await sees(page, "This GRU is exactly");
});

test("the sizes follow the form: a unit for each way into a state, the clock and y", async () => {
  const page = await openLab({ architecture: "rnn" });
  await page.getByRole("row", { name: "Units 7 12 12 12" }).waitFor();
  await chooseForm(page, "Minimal DFA");
  await page.getByRole("row", { name: "Units 18 20 20 20" }).waitFor();
});

test("an error in the text removes the claim and sizes; a large network says why it is not run", async () => {
  const page = await openLab({ architecture: "gru" });
  await sees(page, "This GRU is exactly");
  await page.locator("#source").fill("(a");
  await sees(page, "Any finite automaton can be made into a standard GRU");
  assert.equal(await page.locator(".sizes, .verdict-box .chip").count(), 0);
  await page.locator("#source").fill("a{300}");
  await sees(page, /302 units.*200/);
});

test("an element takes the kind as an attribute", async () => {
  const page = await course(`<script type="module" src="neuromata.js"></script>
    <neuromata-lab automaton="ab" architecture="lstm" panels="network tape" readonly></neuromata-lab>`);
  await sees(page, "y adds up the ringed units");
  assert.equal(await page.getByLabel("Kind").count(), 0);
});

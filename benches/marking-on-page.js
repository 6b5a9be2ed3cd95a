// Marking a class on the page.
import { browser, server } from "./harness.js";

/** From the drop to the last row, with reading the files and starting the workers. */
export async function markOnPage({ kind, source, answers }) {
  const page = await browser.newPage();
  await page.goto(`${server.url}dist/`);
  const lab = page.locator("neuromata-lab");
  await page.locator(".frame").waitFor();
  await lab.evaluate((lab, exercise) => (lab.document = { view: "teacher", exercise }), {
    kind,
    subject: { source },
  });
  await page.getByText(/can be solved|No solution was|No student/).waitFor();
  await page.getByRole("button", { name: "Mark answers" }).click();
  const time = await page.locator(".marking").evaluate(async (panel, answers) => {
    const dataTransfer = new DataTransfer();
    answers.forEach((text, index) => dataTransfer.items.add(new File([text], `${index}`)));
    const started = performance.now();
    panel.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
    while (!panel.querySelector(".mark-count[aria-busy=false]")) await new Promise(requestAnimationFrame);
    return performance.now() - started;
  }, answers);
  await page.close();
  return time;
}

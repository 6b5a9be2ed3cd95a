// A reporter for node --test that lists only the tests that were skipped, with the reason for each.
export default async function* listSkipped(events) {
  for await (const { type, data } of events) {
    if (type === "test:pass" && data.skip) yield `${data.name}: ${data.skip}\n`;
  }
}

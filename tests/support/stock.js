// Stock networks with seeded weights, as safetensors files, made without the core.

const GATES = { rnn: 1, gru: 3, lstm: 4 };

/** Weights are uniform within ±`scale`/√units, which is how PyTorch starts them. */
export function randomStock(below, { cell, units, layers = 1, symbols = 2, logits = 1, scale = 1 }) {
  const rows = GATES[cell] * units;
  const shapes = { "fc.weight": [logits, units], "fc.bias": [logits] };
  for (let layer = 0; layer < layers; layer++) {
    shapes[`rnn.weight_ih_l${layer}`] = [rows, layer ? units : symbols];
    shapes[`rnn.weight_hh_l${layer}`] = [rows, units];
    shapes[`rnn.bias_ih_l${layer}`] = [rows];
    shapes[`rnn.bias_hh_l${layer}`] = [rows];
  }
  const header = {};
  let size = 0;
  for (const [name, shape] of Object.entries(shapes)) {
    const end = size + 4 * shape.reduce((a, b) => a * b);
    header[name] = { dtype: "F32", shape, data_offsets: [size, end] };
    size = end;
  }
  const text = new TextEncoder().encode(JSON.stringify(header));
  const weight = () => ((below(2e6) / 1e6 - 1) * scale) / Math.sqrt(units);
  const bytes = new Uint8Array(8 + text.length + size);
  new DataView(bytes.buffer).setUint32(0, text.length, true);
  bytes.set(text, 8);
  bytes.set(new Uint8Array(Float32Array.from({ length: size / 4 }, weight).buffer), 8 + text.length);
  return bytes;
}

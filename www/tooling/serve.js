// Serves a folder to this machine only.
import { context } from "esbuild";

const [folder, port] = process.argv.slice(2);
const server = await context({ logLevel: "silent" });
try {
  await server.serve({ servedir: folder, host: "127.0.0.1", port: Number(port) });
  console.log(`Neuromata is at http://localhost:${port}/`);
} catch (error) {
  console.error(`Port ${port} cannot be used (${error}). Try ./build.sh serve ${Number(port) + 1}`);
  process.exit(1);
}

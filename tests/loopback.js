// A server for one test, or for one file of tests.
import { once } from "node:events";
import { createServer } from "node:http";

/** Answers with `reply` on a free loopback port until `t.after` runs. Returns the origin. */
export async function serveOnLoopback(t, reply) {
  // Otherwise a test that keeps the process busy for seconds has its idle connection closed just as it reuses it.
  const server = createServer({ keepAliveTimeout: 0 }, reply);
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

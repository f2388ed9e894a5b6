// An extension for Pi, which has no flag that adds an MCP server for one run.

export default function (pi) {
  const { name, config } = JSON.parse(process.env.BROW_USE_PI_SERVER);
  pi.registerMcpServer(name, config);
}

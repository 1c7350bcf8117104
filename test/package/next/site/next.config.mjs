// Tracing lists the files that a deployment needs. It is slow, and nothing here is deployed.
export default { outputFileTracingExcludes: { "*": ["**/node_modules/**"] } };

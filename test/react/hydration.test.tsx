// @vitest-environment jsdom
import { render } from "@testing-library/react";
import { createExecutor } from "surehand";
import { expect, test, vi } from "vitest";
import { BUMPED } from "./Counter.tsx";
import { inBothModes, recordChanges } from "./harness.tsx";
import { SERVER_HTML, ServerApp } from "./ServerApp.tsx";

inBothModes((_, Mode) => {
  test("the server's markup hydrates with no warning, and then takes calls", async () => {
    const container = document.body.appendChild(document.createElement("div"));
    container.innerHTML = SERVER_HTML;
    const output = container.firstChild;
    const executor = createExecutor();
    const onRecoverableError = vi.fn();

    const options = { container, hydrate: true, wrapper: Mode, onRecoverableError };
    render(<ServerApp create={() => executor} />, options);

    expect(await executor.call("bump")).toEqual({
      ...BUMPED,
      changed: { ...BUMPED.changed, records: recordChanges() },
    });
    expect(onRecoverableError).not.toHaveBeenCalled();
    expect(container.firstChild).toBe(output);
    expect(output.textContent).toBe("1");
  });
});

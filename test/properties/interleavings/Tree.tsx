import { useEffect, useInsertionEffect, useLayoutEffect, useState } from "react";
import {
  AgentProvider,
  useAgentTool,
  useConfirmation,
  useFlow,
  useRecords,
  useResource,
} from "surehand/react";
import { passTime } from "./browser.ts";
import { obey, Place } from "./Place.tsx";

// React yields in a transition after 5 ms.
const SLOW_RENDER_MS = 3;

/** Holds the state above the provider, so that it outlasts a provider that is replaced. */
export function Tree({ app, screen }) {
  const [view, setView] = useState(screen.view);
  // Insertion effects run before any layout effect, and StrictMode does not repeat them.
  useInsertionEffect(() => screen.treeMounted(setView), [screen]);
  useInsertionEffect(() => screen.committed(view), [screen, view]);

  return (
    <Place place={view.places.provider} catches={app.setup.catchesAll}>
      <AgentProvider executor={app.executor} policy={app.providerPolicy}>
        <Page app={app} screen={screen} view={view} />
      </AgentProvider>
    </Place>
  );
}

function Page({ app, screen, view }) {
  useInsertionEffect(() => screen.providerMounted(), [screen]);
  useLayoutEffect(() => screen.show("provider", {}), [screen]);
  obey(view.places.provider);

  return (
    <>
      {Object.values(view.declared).map((declared) => {
        const Declaration = declared.steps ? Flow : Tool;
        return (
          <Place key={declared.slot} place={view.places[declared.slot]}>
            <Declaration app={app} screen={screen} view={view} declared={declared} />
          </Place>
        );
      })}
      <Place place={view.places.records}>
        <Records screen={screen} view={view} />
        {app.resource && !app.setup.outside.includes("resource") && <Resource app={app} />}
      </Place>
      {app.setup.promptsByHook && view.isPrompting && <Prompt app={app} />}
    </>
  );
}

/** Gives the action of this render, whose callbacks see this render's state and no later one. */
function useRenderedAction({ app, screen, view, declared }) {
  const [component] = useState(() => ({}));
  const render = { declared, view, component };
  useInsertionEffect(() => () => void screen.unmounted.add(component), [screen, component]);
  useLayoutEffect(() => screen.show(declared.slot, render));
  if (app.setup.rendersSlowly) passTime(SLOW_RENDER_MS);
  return app.actionOf(render);
}

function Tool(props) {
  useAgentTool(useRenderedAction(props));
  obey(props.view.places[props.declared.slot]);
  return null;
}

function Flow(props) {
  useFlow(useRenderedAction(props));
  obey(props.view.places[props.declared.slot]);
  return null;
}

function Records({ screen, view }) {
  useRecords(view.records, { type: view.type, fields: ({ version }) => ({ version }) });
  useLayoutEffect(() => screen.show("records", {}), [screen]);
  obey(view.places.records);
  return null;
}

function Resource({ app }) {
  useResource(app.resource);
  return null;
}

function Prompt({ app }) {
  const request = useConfirmation();
  useEffect(() => {
    if (request) app.showPrompt(request);
  }, [app, request]);
  return null;
}

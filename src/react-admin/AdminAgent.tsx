import { useIsFetching, useQuery, useQueryClient } from "@tanstack/react-query";
import {
  DataProviderContext,
  type DataProvider,
  type RaRecord,
  useAuthProvider,
  useCreatePath,
  useGetResourceLabel,
  useLocation,
  useLogoutIfAccessDenied,
  useNavigate,
  useResourceDefinitions,
  useStoreContext,
  useTranslate,
} from "ra-core";
import { type ReactNode, useContext, useEffect, useMemo, useState } from "react";
import type { AnyAction } from "../core/host.js";
import type { Page } from "../dom/pages/paths.js";
import { useHost } from "../react/context.js";
import { useDeclaration } from "../react/useDeclaration.js";
import { useKnownProps } from "../react/useKnownProps.js";
import { usePages } from "../react/usePages.js";
import { useResource } from "../react/useResource.js";
import { useCommitEffect } from "../ui/useCommitEffect.js";
import { ACTIONS, isOffered, ruleFor } from "./access.js";
import { actionOf, NEEDS, VERBS } from "./actions.js";
import { Admin } from "./Admin.js";
import { knownFields } from "./detailFields.js";
import { COMMON_OPERATORS, createFind } from "./findRecords.js";
import { type AdminResource, type AdminResources, labelOf, resourcesProblem } from "./options.js";
import { pagesOf, type Rules } from "./pages.js";
import { placeOf } from "./screen.js";
import { showList } from "./showList.js";
import { type App, Table } from "./Table.js";
import { useScreen } from "./useScreen.js";
import { createWrites } from "./writes.js";

/**
 * The props of `<AdminAgent>`.
 *
 * @example
 * const props: AdminAgentProps = { resources: { customers: { fields: ["name", "city"] } } };
 */
export interface AdminAgentProps {
  /** By the name of their `<Resource>`. Nothing else is read or written. */
  resources: AdminResources;
  /** Other pages that `open_page` may open, as in `usePages`. One with a resource's path replaces that page. */
  pages?: readonly Page[];
  /** What the prompt says before a page with unsaved changes is left. The default is in English. */
  unsavedSummary?: string;
}

/**
 * Lets the agent read and change the listed resources of a react-admin app, open their pages and
 * filter their lists. Mount it once, in the layout, below an `<AgentProvider>`.
 *
 * @example
 * <AdminAgent resources={{ orders: { fields: ["status"], update: z.object({ status }) } }} />
 */
export function AdminAgent(props: AdminAgentProps): ReactNode {
  const host = useHost();
  const isKnown = useKnownProps("AdminAgent", props, ["resources", "pages", "unsavedSummary"]);
  const problem = resourcesProblem(props.resources);
  useEffect(() => {
    if (problem) host.reportOnce(`<AdminAgent> declares nothing: ${problem}`);
  }, [host, problem]);
  return isKnown && !problem && <Declarations {...props} />;
}

function Declarations({ resources, pages = [], unsavedSummary }: AdminAgentProps): ReactNode {
  const [host, client] = [useHost(), useQueryClient()];
  const admin = useMemo(() => new Admin(host, client), [host, client]);
  useEffect(() => admin.start(), [admin]);

  const app: App = {
    provider: useContext(DataProviderContext) as DataProvider,
    auth: useAuthProvider(),
    checkError: useLogoutIfAccessDenied(),
    translate: useTranslate(),
  };
  const rules = useRules(app, Object.keys(resources));
  const definitions = useResourceDefinitions();
  const createPath = useCreatePath();
  const { pathname, search } = useLocation();
  const navigate = useNavigate();

  const allowed = Object.entries(rules).filter(([, it]) => it.list.isAllowed || it.show.isAllowed);
  const listable = allowed.flatMap(([name, { list }]) => (list.isAllowed ? name : []));
  const all = [
    ...allowed.flatMap(([name, it]) => pagesOf({ ...definitions[name], name }, it, createPath)),
    ...pages,
  ];
  const showsList = showList({
    host,
    client,
    store: useStoreContext(),
    tables: admin.tables,
    names: listable.filter((name) => definitions[name]?.hasList),
    pathname,
    search,
    navigate,
    unsavedSummary,
  });

  return (
    <>
      {allowed.map(([name, it]) => (
        <ResourceAgent
          key={name}
          {...{ admin, app, name, pathname }}
          path={createPath({ resource: name, type: "list" })}
          options={withReferencesTo(listable, resources[name] as AdminResource)}
          rules={it}
        />
      ))}
      {all.length > 0 && (
        <Pages
          current={pathname}
          open={navigate}
          pages={[...new Map(all.map((page) => [page.path, page])).values()]}
          {...(unsavedSummary !== undefined && { unsavedSummary })}
        />
      )}
      {listable.some((name) => definitions[name]?.hasList) && <Declared action={showsList} />}
      <Loading />
    </>
  );
}

const OPEN = { isAllowed: true, readsRecord: false };

/** What `canAccess` says of each resource. This decides what is offered, and each call asks again. */
function useRules({ auth }: App, names: string[]): Record<string, Rules> {
  const each = <Value,>(keys: readonly string[], values: Value[]): never =>
    Object.fromEntries(keys.map((key, index) => [key, values[index]])) as never;
  const rulesOf = async (name: string): Promise<Rules> =>
    each(ACTIONS, await Promise.all(ACTIONS.map((action) => ruleFor(auth, name, action))));

  // Under this key, the answers are asked for again whenever react-admin's own are.
  const { data } = useQuery({
    queryKey: ["auth", "canAccess", { surehand: names }],
    queryFn: async (): Promise<Record<string, Rules>> =>
      each(names, await Promise.all(names.map(rulesOf))),
    enabled: Boolean(auth?.canAccess),
    networkMode: "always",
  });
  if (auth?.canAccess) return data ?? {};
  const open = { list: OPEN, show: OPEN, edit: OPEN, create: OPEN, delete: OPEN };
  return Object.fromEntries(names.map((name) => [name, open]));
}

function withReferencesTo(types: string[], resource: AdminResource): AdminResource {
  const references = Object.entries(resource.references ?? {});
  return {
    ...resource,
    references: Object.fromEntries(references.filter(([, type]) => types.includes(type))),
  };
}

interface ResourceAgentProps {
  admin: Admin;
  app: App;
  name: string;
  /** The path of its list. */
  path: string;
  pathname: string;
  options: AdminResource;
  rules: Rules;
}

function ResourceAgent(props: ResourceAgentProps): ReactNode {
  const { admin, app, name, path, pathname, options, rules } = props;
  const [table] = useState(() => new Table(name, app, options));
  const find = useMemo(() => createFind(table), [table]);
  const writes = useMemo(() => createWrites(table, admin.saves), [table, admin]);
  const resourceLabel = useGetResourceLabel();

  useCommitEffect(() => void Object.assign(table, { app, options }));
  useCommitEffect(() => {
    admin.tables.set(path, table);
    return () => void admin.tables.delete(path);
  }, [admin, path, table]);

  const label = labelOf(options);
  const isPerRecord = [rules.list, rules.show].some((it) => it.isAllowed && it.readsRecord);
  useResource<RaRecord>({
    type: name,
    get: (ids, { signal }) => admin.get(table, ids, signal),
    // Where every record has to be fetched anyway, trying a filter would only fetch them again.
    ...(rules.list.isAllowed && { find, supports: isPerRecord ? [] : COMMON_OPERATORS }),
    ...(label && { label }),
    fields: (record) => knownFields(table, record),
    references: options.references ?? {},
  });
  useScreen(table, placeOf(pathname, path), isPerRecord);

  return VERBS.map((verb) => {
    const [needed] = NEEDS[verb];
    if (!options[verb] || !isOffered(needed, rules[needed])) return null;
    const words = app.translate(`ra.action.${needed}`, { _: WORDS[needed] });
    const summary = (): string => `${words}: ${resourceLabel(name, 2)}`;
    return <Declared key={verb} action={actionOf(verb, { name, options }, writes, summary)} />;
  });
}

const WORDS = { edit: "Edit", create: "Create", delete: "Delete" };

function Declared({ action }: { action: AnyAction }): null {
  useDeclaration(action);
  return null;
}

function Pages(options: Parameters<typeof usePages>[0]): null {
  usePages(options);
  return null;
}

/** Tells `open_page` that the page is loading. A form is reset when its record arrives again. */
function Loading(): ReactNode {
  return <span aria-busy={useIsFetching() > 0} style={{ position: "absolute" }} />;
}

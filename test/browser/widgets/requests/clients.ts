import { ApolloClient, gql, HttpLink, InMemoryCache } from "@apollo/client";
import * as apollo from "@apollo/client/react";
import { configureStore } from "@reduxjs/toolkit";
import { createApi, fetchBaseQuery } from "@reduxjs/toolkit/query/react";
import { QueryClient, useMutation, useQuery } from "@tanstack/react-query";
import axios from "axios";
import ky from "ky";
import { createElement } from "react";
import { Provider } from "react-redux";
import useSWR from "swr";
import { byHand, patch, withDone } from "./byHand.ts";
import { json } from "./server.ts";

// One optimistic update in each library's usual way. A client takes the server's URL, and gives a
// hook that returns `{ tasks, setDone }`.

const list = (url) => json(fetch(`${url}/tasks`));

function tanStackQuery(url) {
  const client = new QueryClient();
  const queryKey = ["tasks"];
  const options = {
    mutationFn: ({ id, done }) => patch(url, id, done),
    async onMutate({ id, done }) {
      await client.cancelQueries({ queryKey });
      const previous = client.getQueryData(queryKey);
      client.setQueryData(queryKey, (tasks) => withDone(tasks, id, done));
      return { previous };
    },
    onError: (_error, _variables, { previous }) => client.setQueryData(queryKey, previous),
    onSettled: () => client.invalidateQueries({ queryKey }),
  };
  return {
    useTasks() {
      const { data } = useQuery({ queryKey, queryFn: () => list(url) }, client);
      const { mutate } = useMutation(options, client);
      return { tasks: data, setDone: (id, done) => mutate({ id, done }) };
    },
  };
}

const swr = (url) => ({
  useTasks() {
    const { data, mutate } = useSWR(url, list);
    const setDone = (id, done) =>
      mutate(patch(url, id, done), {
        optimisticData: (tasks) => withDone(tasks, id, done),
        populateCache: (saved, tasks) => withDone(tasks, id, saved.done),
        rollbackOnError: true,
        throwOnError: false,
      });
    return { tasks: data, setDone };
  },
});

function rtkQuery(baseUrl) {
  const api = createApi({
    baseQuery: fetchBaseQuery({ baseUrl }),
    endpoints: (build) => ({
      tasks: build.query({ query: () => "tasks" }),
      setDone: build.mutation({
        query: ({ id, done }) => ({ url: `tasks/${id}`, method: "PATCH", body: { done } }),
        onQueryStarted({ id, done }, { dispatch, queryFulfilled }) {
          const change = (draft) => void (draft.find((task) => task.id === id).done = done);
          queryFulfilled.catch(dispatch(api.util.updateQueryData("tasks", undefined, change)).undo);
        },
      }),
    }),
  });
  const store = configureStore({
    reducer: { [api.reducerPath]: api.reducer },
    middleware: (defaults) => defaults().concat(api.middleware),
  });
  return {
    wrap: (ui) => createElement(Provider, { store }, ui),
    useTasks() {
      const [trigger] = api.useSetDoneMutation();
      return { tasks: api.useTasksQuery().data, setDone: (id, done) => trigger({ id, done }) };
    },
  };
}

const TASKS = gql`
  query Tasks {
    tasks {
      id
      title
      done
    }
  }
`;
const SET_DONE = gql`
  mutation SetDone($id: ID!, $done: Boolean!) {
    setDone(id: $id, done: $done) {
      id
      done
    }
  }
`;

function apolloClient(url) {
  const link = new HttpLink({ uri: `${url}/graphql` });
  const client = new ApolloClient({ link, cache: new InMemoryCache() });
  return {
    useTasks() {
      const { data } = apollo.useQuery(TASKS, { client });
      const [mutate] = apollo.useMutation(SET_DONE, { client });
      const setDone = (id, done) =>
        mutate({
          variables: { id, done },
          optimisticResponse: { setDone: { __typename: "Task", id, done } },
        });
      return { tasks: data?.tasks, setDone };
    },
  };
}

export const CLIENTS = {
  fetch: byHand(patch),
  axios: byHand((url, id, done) => axios.patch(`${url}/tasks/${id}?token=abc`, { done })),
  ky: byHand((url, id, done) => ky.patch(`${url}/tasks/${id}?token=abc`, { json: { done } })),
  "TanStack Query": tanStackQuery,
  SWR: swr,
  "RTK Query": rtkQuery,
  Apollo: apolloClient,
};

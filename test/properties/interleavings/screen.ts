import * as React from "react";
import { FIRST_VIEW } from "./view.ts";

/**
 * The ground truth of what React has committed. The app's own effects report it, so it owes nothing
 * to the executor.
 */
export function createScreen() {
  const shown = new Map();
  const closedGates = new Set();

  function loseProvider(hasCrashed) {
    if (hasCrashed && screen.hasProvider) screen.onCrash();
    screen.hasProvider = false;
  }

  const screen = {
    view: FIRST_VIEW,
    /** Missing while no tree is mounted. */
    setView: undefined,
    /** A provider that is hidden or suspended is still mounted. */
    hasProvider: false,
    onCrash() {},
    onCommit() {},
    /** The declaring components that React has removed, and not merely hidden. */
    unmounted: new WeakSet(),
    /** Counts the events that may keep an update from being committed, or from being awaited. */
    upsets: 0,
    isCalm: () => shown.has("provider") && closedGates.size === 0,

    /** The latest committed render of a place, if it is on screen. */
    renderOf: (place) => shown.get(place),
    hasRecord: (id) => screen.view.records.some((record) => record.id === id),

    /** What a prompt for this row would show now. */
    factsFor(id) {
      const record = shown.has("records") ? screen.view.records.find((it) => it.id === id) : null;
      return { summary: `At ${screen.view.price}`, version: record?.version };
    },

    show(place, render) {
      shown.set(place, render);
      return () => {
        shown.delete(place);
        if (place === "provider") screen.upsets++;
      };
    },

    committed(view) {
      screen.view = view;
      screen.onCommit();
      const { state } = view.places.provider;
      // React 18 has no Activity, so the app unmounts what it hides.
      const isUnmounted = state === "gone" || (state === "hidden" && !React.Activity);
      if (state === "crashed" || isUnmounted) loseProvider(state === "crashed");
    },

    providerMounted() {
      screen.hasProvider = true;
    },

    treeMounted(setView) {
      screen.setView = setView;
      // Before the scenario ends, only a crash that nothing catches unmounts the tree.
      return () => {
        screen.setView = undefined;
        loseProvider(true);
      };
    },

    /** Something for a component to suspend on. */
    createGate() {
      const gate = { isOpen: false };
      gate.opened = new Promise((resolve) => {
        gate.open = () => {
          gate.isOpen = true;
          closedGates.delete(gate);
          resolve();
        };
      });
      closedGates.add(gate);
      screen.upsets++;
      return gate;
    },
  };
  return screen;
}

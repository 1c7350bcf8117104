/** Code that a page does not need until some call does. */
export interface Part<Module> {
  /** `undefined` until the part has been loaded. */
  module: Module | undefined;
  load: () => Promise<Module>;
}

/** The module of a part that the call has already waited for. */
export function loaded<Module>({ module }: Part<Module>): Module {
  return module as Module;
}

export function present<Module>(module: Module): Part<Module> {
  return { module, load: async () => module };
}

export function onDemand<Module>(download: () => Promise<Module>): Part<Module> {
  const part: Part<Module> = {
    module: undefined,
    load: () => download().then((module) => (part.module = module)),
  };
  return part;
}

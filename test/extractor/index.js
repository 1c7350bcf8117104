export { extractMachinesFromFile } from "@xstate/machine-extractor";

// The build gives this to the SDK in place of its own platform module. That one loads a JSON Schema compiler,
// a fifth of our start-up time, to check elicitation answers; the bridge never elicits and brings its own transport.

export class DefaultJsonSchemaValidator {
  getValidator(): never {
    throw new Error("The bridge does not validate against JSON schemas");
  }
}

const noProcess = undefined;

export { noProcess as process };

import { messageOf } from "../../base/system/errors.ts";
import { recordOf, stringOf } from "../../base/text/json.ts";

/** A failed request to the model. It ends the turn, where any other error ends the session. */
export class ModelError extends Error {
  /** What StopFailure hooks get as `error`. */
  readonly code: string;

  constructor(cause: unknown) {
    super(messageOf(cause), { cause });
    this.code = stringOf(recordOf(cause).code) ?? "unknown";
  }
}

/** Makes a request to the model, and marks its failure as the model's. */
export async function fromModel<T>(request: () => Promise<T>): Promise<T> {
  try {
    return await request();
  } catch (error) {
    throw new ModelError(error);
  }
}

/**
 * How every reason for sending the agent back begins. Some hosts hand that reason on as if it were
 * a new prompt, and this is how it is told from one.
 */
export const SENT_BACK = "hooktalk, this project's hook kit, asks you to go on before you finish.";

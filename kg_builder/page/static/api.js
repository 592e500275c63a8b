// Calls the JSON API. An exported page carries the replies inside it.
import { byId } from "page/dom";
import { t } from "page/words";

const carried = byId("replies").textContent;
const replies = new Map(carried ? Object.entries(JSON.parse(carried)) : []);
export const served = !carried;

export class ApiError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** A GET, or with a `body` a POST. */
export async function call(address, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${address}`, post).catch(() => {
    throw new ApiError(t("noServer"));
  });
  const reply = await response.json().catch(() => ({ error: t("serverFailed") }));
  if (!response.ok) throw new ApiError(reply.error, response.status);
  return reply;
}

/** A GET whose reply holds until `forget`. */
export async function get(address) {
  if (!replies.has(address)) {
    if (!served) throw new ApiError(t("notFound"), 404);
    replies.set(address, await call(address));
  }
  return replies.get(address);
}

export function forget() {
  if (served) replies.clear();
}

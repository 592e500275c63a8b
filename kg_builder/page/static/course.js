// The course in memory: its concepts, chapters and edges, indexed.
import { ApiError, forget, get } from "page/api";
import { t } from "page/words";

export const course = {};

export async function loadCourse() {
  forget();
  const reply = await get("course");
  const concepts = new Map(reply.concepts.map((concept) => [concept.id, { ...concept, into: [], outOf: [] }]));
  const chapters = new Map(reply.chapters.map((chapter) => [chapter.position, { ...chapter, concepts: [] }]));
  for (const concept of concepts.values()) chapters.get(concept.chapter).concepts.push(concept);
  for (const edge of reply.edges) {
    concepts.get(edge.target).into.push(edge);
    concepts.get(edge.source).outOf.push(edge);
  }
  Object.assign(course, reply, { concepts, chapters });
}

export const concept = (id) => course.concepts.get(id);
export const chapterTitle = (position) => course.chapters.get(position).title ?? t("otherConcepts");
export const edgeBetween = (source, target) => concept(target).into.find((edge) => edge.source === source);
export const byRank = (concepts) => [...concepts].sort((a, b) => a.rank - b.rank);

/** The concept that an address names, by its id or by any of its names. */
export async function findConcept(name) {
  const found =
    concept(name) ??
    [...course.concepts.values()].find((other) => other.name === name || other.aliases.includes(name)) ??
    concept((await get(`concepts/${encodeURIComponent(name)}`)).id);
  if (!found) throw new ApiError(t("notFound"), 404);
  return found;
}

/** The concepts `ids`, and all that they rest on. */
export function withPrerequisites(ids) {
  const found = new Set(ids);
  for (const id of found) {
    for (const edge of concept(id)?.into ?? []) if (edge.required) found.add(edge.source);
  }
  return found;
}

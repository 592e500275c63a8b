// Main concepts
MATCH (c:Concept {kg_course: $course}) WHERE c.rank <= $top
WITH collect(c) AS shown
$draw

// A chapter's map
// Change the position to see another.
MATCH (:Chapter {position: $chapter, kg_course: $course})-[:INTRODUCES]->(c)
WITH c ORDER BY c.rank LIMIT $top
WITH collect(c) AS shown
$draw

// The path to a concept
// Change the name to see another.
MATCH (goal:Concept {name: $concept, kg_course: $course})<-[:PREREQUISITE_OF*0..]-(c)
WITH collect(DISTINCT c) AS shown
$draw

// Where it is taught
// Change the name to see another concept.
MATCH taught = (:Concept {name: $concept, kg_course: $course})-[:TAUGHT_IN|DEFINED_IN]->()
RETURN taught

// Slides and book agree
MATCH (first:Concept {kg_course: $course})-[edge]->(then:Concept)
WHERE edge.rule IN ['agree_strong', 'agree_weak']
RETURN first.name AS first, then.name AS then, edge.weight AS weight, edge.evidence AS evidence
ORDER BY weight DESC, edge.confidence DESC

// Slides and book differ
MATCH (first:Concept {kg_course: $course})-[edge]->(then:Concept)
WHERE edge.rule IN ['slides_override', 'textbook_kept']
WITH first, then, edge ORDER BY first.rank + then.rank
RETURN first.name AS first, then.name AS then,
  CASE edge.rule WHEN 'slides_override' THEN 'the slides' ELSE 'the book' END AS `according to`, edge.location AS see

// What the slides skip
MATCH (c:BookOnly {kg_course: $course})
RETURN c.name AS concept, c.chapter AS chapter, c.introduced_at AS see, c.definition AS definition
ORDER BY c.rank

// The chapters
MATCH chapters = (:Course {kg_course: $course})-[:HAS_CHAPTER]->()
RETURN chapters

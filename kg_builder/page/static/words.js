// Everything that the page says, as [English, Chinese]. {0} and {1} stand for values; | parts singular from plural.
import { stored } from "page/dom";

const WORDS = {
  map: ["Map", "图谱"],
  path: ["Path", "路径"],
  ask: ["Ask", "提问"],
  review: ["Review", "审校"],
  otherLanguage: ["中文", "English"],
  search: ["Find a concept", "搜索知识点"],
  noMatch: ["No concept has such a name.", "没有找到这个知识点。"],
  close: ["Close", "关闭"],
  save: ["Save", "保存"],
  more: ["Show {0} more", "再显示 {0} 项"],
  notFound: ["The course has nothing at this address. It may have been renamed or dropped.", "课程中没有这项内容，它可能已被改名或删除。"],
  backToMap: ["Back to the map", "返回图谱"],
  noServer: ["The server does not answer. Start kg-builder serve again.", "无法连接服务器，请重新运行 kg-builder serve。"],
  serverFailed: ["The server failed. Its terminal says why.", "服务器出错，原因请查看终端。"],

  courseMap: ["Course map", "课程图谱"],
  chapterCount: ["{0} chapter|{0} chapters", "{0} 章"],
  conceptCount: ["{0} concept|{0} concepts", "{0} 个知识点"],
  arrows: ["Learn along the arrows", "沿箭头方向学习"],
  noConcepts: ["No concepts were found in this course.", "这门课程中没有找到知识点。"],
  otherConcepts: ["Other concepts", "其他知识点"],
  previousChapter: ["Previous chapter", "上一章"],
  nextChapter: ["Next chapter", "下一章"],
  buildsOn: ["Builds on", "基础知识"],
  leadsTo: ["Leads to", "后续知识"],
  alsoHere: ["Also in this chapter", "本章其他知识点"],
  drawMain: ["Main concepts", "主要知识点"],
  drawMore: ["More", "更多"],
  both: ["Slides and book", "课件和教材"],
  slides: ["Slides only", "仅课件"],
  textbook: ["Book only", "仅教材"],
  teacher: ["Added by the teacher", "教师添加"],
  bySource: ["Show concepts by source", "按来源筛选"],
  byWeight: ["Show links by weight", "按权重筛选"],
  anyWeight: ["Any weight", "全部权重"],
  leastWeight: ["Weight ≥ {0}", "权重 ≥ {0}"],
  indirect: ["{0} → … → {1}, through other concepts", "{0} → … → {1}（经由其他知识点）"],

  alsoCalled: ["Also called {0}", "又称 {0}"],
  teachersWords: ["The teacher's definition", "教师给出的定义"],
  studyPath: ["Study path", "学习路径"],
  copyLink: ["Copy link", "复制链接"],
  copied: ["Link copied.", "链接已复制。"],
  needs: ["Needs", "先修知识"],
  neededBy: ["Needed by", "后续知识"],
  related: ["Related, but not required", "相关但非必修"],
  taughtIn: ["Taught in", "讲授位置"],
  why: ["Why {0} → {1}?", "为什么 {0} → {1}？"],
  slide: ["Slide {0}", "课件第 {0} 页"],
  page: ["Page {0}", "教材第 {0} 页"],
  deck: ["Slides", "课件"],
  book: ["Book", "教材"],

  before: ["Learn {0} before {1}", "先学{0}，再学{1}"],
  weight: ["Weight", "权重"],
  confidence: ["Confidence", "置信度"],
  inPaths: ["In study paths", "用于学习路径"],
  yes: ["Yes", "是"],
  no: ["No", "否"],
  evidence: ["Evidence", "依据"],
  confirmed: ["The teacher has confirmed this link.", "这条关系已由教师确认。"],
  "rule agree_strong": ["The book and the slides' hierarchy agree.", "教材与课件的层级关系一致。"],
  "rule agree_weak": ["The book and the slides' order agree.", "教材与课件的先后顺序一致。"],
  "rule slides_override": ["The slides' hierarchy overrides the book's order.", "课件的层级关系与教材相反，以课件为准。"],
  "rule textbook_kept": ["The slides list them the other way; the book's order is kept.", "课件的排列顺序与教材相反，以教材为准。"],
  "rule textbook_only": ["Only the book links them.", "仅教材中有这条关系。"],
  "rule slides_only": ["Only the slides link them.", "仅课件中有这条关系。"],
  "rule teacher": ["The teacher set this order.", "这一顺序由教师指定。"],
  "clue slide_parent": ["Listed under it", "列在其下级"],
  "clue slide_sibling": ["Listed side by side", "前后并列"],
  "clue definition": ["Used in the definition", "定义中用到"],
  "clue name": ["Part of the name", "名称中包含"],
  "clue heading": ["Taught under its heading", "在其标题下讲授"],
  "clue explanation": ["Used in the explanation", "讲解中用到"],
  "clue leaning": ["The section leans on it", "所在章节依赖它"],

  drawing: ["Drawing the original…", "正在生成原页图片…"],
  no_original: ["The original file is not here, so this is its text.", "找不到原文件，以下是文字内容。"],
  no_libreoffice: ["Pictures of slides need LibreOffice, so this is the text.", "显示课件图片需要安装 LibreOffice，以下是文字内容。"],
  changed: ["The file has changed since the build, so this is the text as it was. A rebuild brings the picture back.", "原文件在构建后已有改动，以下是构建时的文字内容。重新构建后即可恢复图片。"],
  hidden: ["The teacher has hidden this slide.", "这页课件已被教师隐藏。"],
  failed: ["The original could not be drawn, so this is its text.", "无法生成原页图片，以下是文字内容。"],
  asText: ["Text of this page", "本页文字"],

  chooseGoal: ["What do you want to learn?", "你想学什么？"],
  chooseGoalHint: ["Choose a concept, and see what to study first.", "选择一个知识点，看看需要先学哪些内容。"],
  pathTo: ["The path to {0}", "{0}的学习路径"],
  stepCount: ["{0} step|{0} steps", "{0} 步"],
  tickHint: ["Tick what you already know.", "勾选已经掌握的知识点。"],
  noPrerequisites: ["You can start here: nothing in the course comes first.", "没有先修知识，可以直接开始学习。"],
  iKnow: ["I know {0}", "我已掌握{0}"],
  known: ["Already known", "已掌握"],
  pathAlone: ["This path", "只看路径"],

  askTitle: ["Ask the course", "向课程提问"],
  askHint: ["Answers are the course's own words, with the slide or page.", "回答均摘自课程原文，并注明出处。"],
  question: ["Your question", "输入你的问题"],
  thinking: ["Looking through the course…", "正在课程中查找…"],
  declined: ["The course does not say.", "课程中没有找到答案。"],
  onTheMap: ["On the map", "相关知识点"],
  nearest: ["Nearest concepts", "最接近的知识点"],

  reviewHint: ["Your corrections are saved beside the course file, and survive every rebuild.", "修改保存在课程文件旁，重新构建后依然有效。"],
  coverage: ["Coverage by chapter", "各章覆盖情况"],
  noCoverage: ["The course has only slides or only a book, so there are no two to compare.", "这门课程只有课件或只有教材，无法对比。"],
  disagreements: ["Disagreements on order", "课件与教材顺序不一致"],
  doubtful: ["Links worth a look", "有待确认的关系"],
  earlyUses: ["Used before it is taught", "先用后讲"],
  usedIn: ["Used in", "首次使用"],
  concepts: ["Concepts", "知识点"],
  history: ["Your corrections", "我的修改"],
  nothing: ["Nothing here.", "暂无。"],
  noEffect: ["Line {0} has no effect: {1}", "第 {0} 行未生效：{1}"],
  accept: ["Accept", "确认"],
  reverse: ["Reverse", "反向"],
  drop: ["Drop", "删除"],
  rename: ["Rename", "改名"],
  merge: ["Merge", "合并"],
  undo: ["Undo", "撤销"],
  newName: ["New name for {0}", "“{0}”的新名称"],
  mergeInto: ["Merge {0} into…", "将“{0}”合并到…"],
  saving: ["Saving…", "正在保存…"],
  notSaved: ["Not saved. {0}", "未能保存：{0}"],
  undone: ["Undone.", "已撤销。"],
  "did add": ["Added {0}", "已添加 {0}"],
  "did drop": ["Dropped {0}", "已删除 {0}"],
  "did rename": ["Renamed {0} to {1}", "已将 {0} 改名为 {1}"],
  "did merge": ["Merged {1} into {0}", "已将 {1} 合并到 {0}"],
  "did keep apart": ["Kept {0} apart from {1}", "已区分 {0} 与 {1}"],
  "did define": ["Defined {0}", "已定义 {0}"],
  "did add edge": ["Accepted {0} → {1}", "已确认 {0} → {1}"],
  "did drop edge": ["Dropped {0} → {1}", "已删除 {0} → {1}"],
  "did reverse edge": ["Reversed {0} → {1}", "已将 {0} → {1} 反向"],
};

let chosen = stored.get("language");
let usual = "en";

export const language = () => chosen ?? usual;

/** The page speaks the course's language until the reader chooses. */
export function speakByDefault(courseLanguage) {
  usual = courseLanguage;
}

export function switchLanguage() {
  chosen = language() === "zh" ? "en" : "zh";
  stored.set("language", chosen);
}

export function t(key, ...values) {
  const forms = (WORDS[key]?.[language() === "zh" ? 1 : 0] ?? "").split("|");
  return forms.at(values[0] === 1 ? 0 : -1).replace(/\{(\d)\}/g, (_, index) => values[index]);
}

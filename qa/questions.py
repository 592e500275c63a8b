"""What a question asks for, from its wording."""

import re
from dataclasses import dataclass
from typing import Literal

from kg_core.text import HAN, fold, has_han, sentence_spans

Form = Literal["text", "definition", "comparison"]
LONGEST = 300
_SHORTHAND = {
    r"\b(what|who|where|how|when)['’]?s\b": r"\1 is",
    r"\bhow come\b": "why",
    r"\b(?:wat|wht)\b": "what",
    r"\bdiff\b": "difference",
    r"\b(?:btwn?|b/w)(?= )": "between",
    r"\b(does|do|is|are|did|has|would|should)nt\b": r"\1n't",
    r"\bcant\b": "can't",
    "咋样": "怎么样",
    "咋": "怎么",
    "啥": "什么",
    "干嘛|干吗": "做什么",
    "为何": "为什么",
}
_POLITENESS = re.compile(
    r"""^(?:(?:hi|hey|hello|ok|so|um|please|pls|(?:can|could)\s(?:you|someone|anyone)(?:\stell\sme)?)\b[\s,!]*
          | (?:老师好?|你好|请问|问一下|请(?!求))[\s,!]*)+
      | [\s,]*(?:\b(?:please|pls|thanks|again|exactly|anyway)|谢谢|来着|[啊呀呢哈嘛])?[\s?.!。]*$""",
    re.VERBOSE,
)
# What students say of themselves before they ask.
_ASIDE = re.compile(
    r"^(?:我是?|刚|初学|新手|小白|(?:一直|还是|上课)?[没不]太?(?:听懂|懂|明白)"
    r"|i'?m |i am |quick question|confused|sorry)[^,.:]{0,40}[,.:] ?"
)
_DEFINITIONS = [
    r"what (?:does|do) (?:it mean (?:for|to|when|if) )(.+)",
    r"what (?:does|do) (?:the (?:term|word) )?(.+) (?:mean|stand for|refer to)",
    r"what (?:is meant|do (?:you|we|they) mean) by (.+)",
    r"(?:what is )?(?:the )?(?:definition|meaning) of (.+)",
    r"(?:explain )?what (?:is )?(.+) (?:is|are|means?)",
    r"(?:what (?:exactly |even |actually )?(?:is|are)|define|explain|describe|tell me about) (.+)",
    r"(.+?)[ ,:?-]+(?:meaning|definition|def|means what|is what|what (?:is|are) (?:it|that|they))",
    r"(?:到底)?(?:什么是|什么叫做?|何为|何谓|(?:怎么|如何)理解|(?:求|能|帮我)*(?:解释|介绍|讲)一?下(?:什么是)?) ?(.+)",
    r"(.+?) ?(?:到底|具体|究竟)?"
    r"(?:(?:是?指的?是?|是个?|表示)什么(?:意思|东西|含义|概念|现象)?|什么意思)",
    r"(.+?) ?(?:的(?:定义|概念|含义)(?:是什么)?|是?(?:怎么|如何)(?:理解|定义)的?"
    r"|是怎么回事|是(?:用来)?[做干]什么用?的)",
]
_AND = r"(?: (?:and|or|vs\.?|versus|from|to|with|than) | ?(?:和|与|跟|同|还是|、|(?<![a-z])vs\.?(?![a-z])) ?)"
_COMPARISONS = [
    rf".*?\b(?:differences?|distinction|compare|contrast)(?: between)? (.+?){_AND}(.+)",
    r"how (?:is|are|does|do) (.+?) (?:different|differs?|compares?) (?:from|to|with|than) (.+)",
    rf"(?:how (?:is|are|does|do) |is |are )?(.+?){_AND}(.+?)[,:]? (?:how do they |what is the )?"
    r"(?:differ\w*|compare|the same(?: thing)?)",
    rf"how (?:do|can) (?:i|you|we) tell (.+?){_AND}(.+?)(?: apart)?",
    r"([^,]+?) or ([^,]+?), (?:what|which|when|how)\b.*",
    r"(?:is|are) (.+?) the same (?:thing )?as (.+)",
    r"(.+?) ?(?<![a-z])(?:vs\.?|versus)(?![a-z]) ?(.+?)(?:[,:] .*)?",
    rf"(.+?){_AND}(.+?)(?:之间|两者|相比|比起来|比|[老总]是?[^,]{{1,5}})?[, ]*(?:它们|两者)?(?:到底|主要)?[有的]?"
    r"(?:什么|何|哪些|哪里|哪儿)?(?:主要|本质)?"
    r"(?:区别|不同|不一样|差别|差异|异同|差在|怎么区分|怎么选|哪个好|是一回事|一样吗|分别是).{0,8}",
]
_WHY = re.compile(r"\bwhy\b|\bwhat (?:is the (?:point|purpose|reason)|happens|if)\b|为什么|原因|会怎")
_ARTICLE = re.compile(r"""^(?:an?|the) |^["'「]|["'」]?(?:这个(?:概念|词))?$""")
# A subject with one of these is a whole question in itself: "what is the unit of charge".
_NO_NAME = re.compile(
    r"\b(?:for|when|if|that|used|between|made|called|you|i|we|at)\b|\b(?:in|of|about)$|[,?]|[的是有要了]$|什么|怎么"
)
_EMPTY_WORDS = re.compile(
    r"""(?<![a-z0-9])(?:what|which|who|whom|why|how|when|where|(?:is|are|was|were|do|does|did|has|have|could|would
        |should)(?:n't)?|can(?:'t)?|be|been|will|an?|the|of|to|in|on|at|by|for|with|from|and|or|it|its|i|me|my|we|you
        |your|they|them|their|this|that|these|those|there|if|so|as|about|get|vs|versus|between|differences?|different
        |differ|(?<!the\s)mean$|meant|meaning|define|definition|explain|tell|actually|exactly|really|just|even|thing|stuff
        |something|happens?|many|much)(?![a-z0-9])
      | 为什么|什么时候|什么意思|什么东西|[做干]什么用?|有什么用|什么|怎么样|怎么办|怎么|怎样|如何
      | 哪[些个里儿种]?|多少|几个|不一样|区别|不同|差别|到底|一下|是不是|有没有|能不能|可以|时候|为了
      | [的是了吗呢啊呀吧跟与]|(?<![饱求总])和|(?<![所私公没拥含具])有(?![向序限效])
      | (?<![^་\s])(?:གང|ཅི|ཇི|སུ|ནམ)(?![^་།\s])""",
    re.VERBOSE,
)
_KEYWORD = r"(?<![a-z])(?:for|if|in|and|or|do|with|as|from|this|where)(?![a-z])"
_ENGLISH_IN_CHINESE = re.compile(_KEYWORD)
_WORD_AS_NAME = re.compile(rf"{_KEYWORD}(?=[\"'`]| (?:loop|statement|operator|keyword|clause|gate|block))")
_LONGEST_NAME = 5


@dataclass(frozen=True, slots=True)
class Question:
    text: str  # as the reader gets it
    form: Form
    subjects: tuple[str, ...]  # what is to be defined, or the two sides of a comparison

    @property
    def core(self) -> str:
        """Folded, and without its greeting or closing marks."""
        return _POLITENESS.sub("", fold(self.text))

    @property
    def asks_why(self) -> bool:
        return _WHY.search(self.core) is not None

    @property
    def keywords(self) -> str:
        return " ".join(map(keywords_of, self.subjects if self.form == "definition" else [self.core]))


def keywords_of(text: str) -> str:
    """`text` without the words that only make it a question, unless it has no others: "what is if"."""
    code = _ENGLISH_IN_CHINESE if has_han(text) else _WORD_AS_NAME
    kept = " ".join([_EMPTY_WORDS.sub(" ", text), *code.findall(text)])
    return kept if re.search(r"[^\s?,.'\"]", kept) else text


def parse(typed: str) -> Question:
    text = _narrowed(" ".join("".join(c if c.isprintable() else " " for c in typed[-50 * LONGEST :]).split()))
    for short, full in _SHORTHAND.items():
        text = re.sub(short, full, text, flags=re.IGNORECASE)
    clause = _ASIDE.sub("", Question(text, "text", ()).core)
    for pattern in _COMPARISONS:
        if match := re.fullmatch(pattern, clause):
            return Question(text, "comparison", (_bare(match[1]), _bare(match[2])))
    match = next(filter(None, (re.fullmatch(pattern, clause) for pattern in _DEFINITIONS)), None)
    if match and _is_name(match[1]):
        return asking_what(text, _bare(match[1]))
    return Question(text, "text", ())


def asking_what(text: str, subject: str) -> Question:
    """A question that wants a definition, in the plain wording that the reader knows best."""
    if not re.match("what|什么是", fold(text)):
        start = fold(text).rfind(subject)
        text = ("什么是{}？" if has_han(text) else "What is {}?").format(text[start : start + len(subject)])
    return Question(text, "definition", (subject,))


def _bare(subject: str) -> str:
    return _ARTICLE.sub("", _ARTICLE.sub("", subject.strip()))


def _is_name(subject: str) -> bool:
    words = len(re.findall(rf"[{HAN}]{{1,3}}|[^\s{HAN}]+", _bare(subject)))
    return words == 1 or (words <= _LONGEST_NAME and not _NO_NAME.search(subject))


def _narrowed(text: str) -> str:
    """Of a long message, the last sentence that asks something, and the one before it."""
    if len(text) <= LONGEST:
        return text
    spans = sentence_spans(text)
    last = max((at for at, (_, end) in enumerate(spans) if text[end - 1] in "?？"), default=len(spans) - 1)
    return text[spans[max(last - 1, 0)][0] : spans[last][1]][-LONGEST:]

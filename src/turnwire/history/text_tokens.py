"""The tokens of a text, without a tokenizer's vocabulary.

Tokens mostly begin where the kind of character changes, so an ASCII character is priced by its kind and that of the one
before it. Any other is priced by its script. Prices are in 64ths of a token, and were fitted to the counts of real
tokenizers: docs/history.md has the method.
"""

from functools import cache
from itertools import pairwise
from string import ascii_uppercase, digits
from zlib import adler32

UNIT = 64
KINDS = ("aeiou", "cdfhlmnprstw", "bgjkqvxyz", ascii_uppercase, digits, " ", "\r\n", "\t", "-=_*#/")
_OTHER_ASCII, _NOT_ASCII = len(KINDS), len(KINDS) + 1

# A row is the character before, and a column the character that is priced, in the same order.
PAIRS = (
    (  8,   0,  13,  51,  51,  61,  51,  51,  51,  51),  # vowel
    (  0,   9,   8,  51, 103,  45, 107,  51,  51,  51),  # common consonant
    ( 60, 136,  14,  51,  51,   5,  51,  51,  51,  51),  # rare consonant
    ( 15,  51,  68,  30,  51,  20,  51,  51,  51,  51),  # capital
    (123,  51,  51, 106,  34,  66,  96,  96,  51,  96),  # digit
    ( 13,  13,  51,   0,  85,   1,   1,  13,  13,  37),  # space
    ( 51,  60,  51,  51,  51,  28,   8,  80,  51,  51),  # line break
    ( 51,  51,  51,  51,  51,  51,  51,   4,  51,  51),  # tab
    ( 51,  51,  51,  51,  57,  51,  51,  51,   2,  51),  # rule
    ( 61,  51,  51,  51,  52,  51,  70,  51,  51,  13),  # other ASCII
    ( 51,  13,  51,  51,  51,  34,  51,  51,  51,  52),  # not ASCII
)  # fmt: skip

# From each code point up to the next. Where no script is named, tokenizers spend about a token on each byte.
BLOCKS = {
    0x0080: 76,  # accented Latin
    0x0250: 96,  # phonetics and combining marks
    0x0370: 25,  # Greek
    0x0400: 23,  # Cyrillic
    0x0460: 134,  # its extensions
    0x0530: 39,  # Armenian
    0x0590: 35,  # Hebrew
    0x0600: 21,  # Arabic
    0x0670: 74,  # its extensions
    0x0700: 128,
    0x0900: 26,  # Devanagari and Bengali
    0x0A00: 35,  # Gurmukhi and Gujarati
    0x0B00: 112,  # Odia
    0x0B80: 38,  # Tamil to Sinhala
    0x0E00: 30,  # Thai
    0x0E80: 125,  # Lao, Tibetan and Myanmar
    0x10A0: 24,  # Georgian
    0x1100: 141,  # Ethiopic, among others
    0x1780: 64,  # Khmer
    0x1800: 192,
    0x1E00: 19,  # Vietnamese
    0x1F00: 128,
    0x2000: 64,  # punctuation
    0x2070: 96,  # symbols
    0x2500: 64,  # box drawing
    0x2580: 96,  # shapes and dingbats
    0x2C00: 192,
    0x3000: 52,  # kana and CJK punctuation
    0x3100: 192,
    0x4E00: 112,  # Han
    0xA000: 192,
    0xAC00: 50,  # Hangul
    0xD7B0: 192,
    0xFE00: 64,  # variation selectors and full-width forms
    0xFFF0: 192,
    0x10000: 255,
    0x1F000: 170,  # emoji
    0x1F600: 112,  # faces
    0x1F650: 170,  # more emoji
    0x1FB00: 255,
}

# The Han characters that stand in the most tokens of several characters.
COMMON_HAN_PRICE = 26
COMMON_HAN = (
    "一万上下不专世业东个中为主么之了事二于些交产京人什今代以件价份会传位体何作例保信修元入全公共关其具内"
    "准出分创利别到制前力办加务动包化北区医十单南去参发取口可号司合同名后员命和品哪商回因国在地型基增士备"
    "复外多大天女好如始子字存学安完定实客家容对小少展工市布常平年广应度建开式当录影得心怎性息情意成我户所"
    "手技投报持指据排接推提收改政教数整文料新方施无日时明是更最有服期本机权来果查标样格案模次正此比民求江"
    "治法注海消游源点然片物特现球理生用电画登百的目直相看真知码确示社科程空第管类精系级线组经结统续网置美"
    "老者联能自色行表西要规视解计认论设证请调费资路车输过运近这进通道部都里重量金长間间限院除集面页题验高"
)

_ASCII = bytes(range(128))
_KIND_OF = bytes(next((n for n, kind in enumerate(KINDS) if chr(byte) in kind), _OTHER_ASCII) for byte in _ASCII).ljust(
    256, bytes([_NOT_ASCII])
)
_PRICE_OF_PAIR = b"".join(bytes(row).ljust(16, b"\0") for row in PAIRS).ljust(256, b"\0")

# An agent counts nearly the same history at every step. The key is a hash, so that no text is kept alive.
_known: dict[int, int] = {}
MAX_KNOWN = 200_000


def text_tokens(text: str | bytes) -> int:
    if (tokens := _known.get(key := hash(text))) is None:
        if len(_known) >= MAX_KNOWN:
            _known.clear()
        tokens = _known[key] = _count(text.encode(errors="replace") if isinstance(text, str) else text)
    return tokens


def _count(data: bytes) -> int:
    kinds = int.from_bytes(data.translate(_KIND_OF))
    # Half a byte's shift puts each kind beside the next, with no loop in Python.
    prices = (kinds | kinds >> 4).to_bytes(len(data)).translate(_PRICE_OF_PAIR)
    if not data.isascii():
        prices += data.translate(None, _ASCII).decode().translate(_price_of_character()).encode("latin-1")
    # The low half of Adler-32 is the sum of up to 256 bytes, and comes ten times as fast as from `sum`.
    total = sum([adler32(prices[at : at + 256], 0) & 0xFFFF for at in range(0, len(prices), 256)])
    return -(-total // UNIT)


@cache
def _price_of_character() -> bytearray:
    table = bytearray(_ASCII)
    for start, end in pairwise([*BLOCKS, 0x110000]):
        table += bytes([BLOCKS[start]]) * (end - start)
    for character in COMMON_HAN:
        table[ord(character)] = COMMON_HAN_PRICE
    return table

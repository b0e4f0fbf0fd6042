"""Texts of many kinds. The prose is model-written, and the rest comes from a seeded generator."""

# ruff: noqa: E501, RUF001

import base64
import json
import random
import uuid

_random = random.Random(1)
_bytes = _random.randbytes(900)
_WORDS = ["harbour", "tide", "keel", "anchor", "north", "depth", "wind", "pilot", "berth", "chart"]
_ROWS = [
    {"id": n, "name": _random.choice(_WORDS), "metres": round(_random.random() * 9, 2), "open": n % 3 == 0}
    for n in range(40)
]
_PROSE = {
    "English": "The ferry left before dawn, and by the time we reached the outer buoy the fog had lifted. Nobody spoke. The pilot, who had crossed this water for thirty years, kept one hand on the wheel and watched the current.",
    "German": "Die Fähre legte vor Sonnenaufgang ab, und als wir die äußere Tonne erreichten, hatte sich der Nebel gelichtet.",
    "Finnish": "Lautta lähti ennen aamunkoittoa, ja kun saavuimme uloimmalle poijulle, sumu oli jo hälvennyt.",
    "Vietnamese": "Chuyến phà rời bến trước bình minh, và khi chúng tôi ra đến phao ngoài cùng thì sương mù đã tan.",
    "Russian": "Паром отошёл до рассвета, и когда мы дошли до внешнего буя, туман уже рассеялся.",
    "Greek": "Το πλοίο έφυγε πριν από την αυγή, και όταν φτάσαμε στη σημαδούρα η ομίχλη είχε διαλυθεί.",
    "Arabic": "غادرت العبارة قبل الفجر، وعندما وصلنا إلى العوامة الخارجية كان الضباب قد انقشع.",
    "Hebrew": "המעבורת יצאה לפני עלות השחר, וכשהגענו למצוף החיצוני הערפל כבר התפזר.",
    "Hindi": "नाव भोर से पहले चल पड़ी, और जब हम खुले समुद्र में पहुँचे तो कोहरा छँट चुका था।",
    "Thai": "เรือข้ามฟากออกก่อนรุ่งสาง และเมื่อเราไปถึงทุ่นด้านนอก หมอกก็จางหายไปแล้ว",
    "Japanese": "フェリーは夜明け前に出港し、沖のブイに着くころには霧はすっかり晴れていました。",
    "Korean": "여객선은 동이 트기 전에 떠났고, 바깥 부표에 도착했을 때는 안개가 이미 걷혀 있었다.",
    "Chinese": "渡轮在天亮之前就出发了，等我们到达外海的浮标时，雾已经散了。大家都没有说话，只是看着远处的灯塔。",
    "Chinese, technical": "这个函数可以根据用户提供的配置文件自动生成数据库的表结构，如果出现错误，系统会返回详细的信息。",
    "Chinese, traditional": "渡輪在天亮之前就出發了，等我們到達外海的浮標時，霧已經散了。大家都沒有說話，只是看著遠處的燈塔。",
    "Python": 'def next_tide(port: str, after: float = 0.0) -> Tide | None:\n    """The first high water."""\n    for row in TABLES[port]:\n        if row.time > after and row.height >= MIN_HEIGHT:\n            return Tide(row.time, row.height)\n    return None\n',
    "JavaScript": "const f=(a,b)=>{let c=a.map(e=>e.t*2).filter(Boolean);return c.length?{h:c[0],p:b?.id??null}:void 0};",
    "emoji": "🌊⛵😀🎉🚀👍🏽🇫🇷❤️🐟🧭👨‍👩‍👧",
    "one emoji": "😀😀😀😀",
}

TEXTS = {name: " ".join([text] * 8) for name, text in _PROSE.items()} | {
    "JSON": json.dumps(_ROWS, separators=(",", ":")),
    "indented JSON": json.dumps(_ROWS, indent=4),
    "decimals": json.dumps({"heights": [4.25] * 800}),
    "floats": json.dumps([_random.random() for _ in range(100)]),
    "digits": " ".join(str(_random.randrange(10)) for _ in range(500)),
    "CSV": "".join(f"2027-01-{day:02},{_random.randrange(10**6)},-{_random.random():.3f}\n" for day in range(1, 32)),
    "base64": base64.b64encode(_bytes).decode(),
    "hex": _bytes.hex(),
    "UUIDs": "\n".join(str(uuid.UUID(int=_random.getrandbits(128))) for _ in range(30)),
    "columns": "".join(f"{_random.choice(_WORDS):60}|\n" for _ in range(60)),
    "blank lines": "".join(f"\t\t{_random.choice(_WORDS)}\r\n\r\n    \n" for _ in range(60)),
}

"""Random CEL expressions over one schema that has a field of every kind, and values for it."""

from __future__ import annotations

import re
from random import Random

from .session import Json

# What can stand for each type. A name in angle brackets is another expression; `x` and `y` in
# `<int x>` are variables that the expression after them may use.
GRAMMAR = {
    "bool": """self.flag | true | false | has(self.text) | has(self.part.name) | has(self.labels.a) | !(<bool>)
        | (<bool> && <bool>) | (<bool> || <bool>) | (<bool> || <bool> || <bool>) | (<bool> ? <bool> : <bool>)
        | <int> < <int> | <int> == <int> | <double> >= <int> | <uint> != <uint> | <string> == <string>
        | <string> <= <string> | <bytes> != <bytes> | <ints> == <ints> | <strings> != <strings> | <dyn> == <dyn>
        | <dyn> > <int> | <part> == <part> | <parts> == <parts> | <map> == <map> | <time> < <time>
        | <span> > <span> | <int> in <ints> | <string> in <strings> | <string> in <map>
        | <string> in ['a', 'web'] | <dyn> in <dyn> | <string>.contains(<string>) | <string>.startsWith(<string>)
        | <string>.endsWith(<string>) | <string>.matches('^[a-z]+$') | <string>.matches(<string>)
        | matches(<string>, 'b.') | <ints>.all(<int x>, <bool>) | <strings>.exists(<string x>, <bool>)
        | <parts>.all(<part x>, <bool>) | <parts>.exists_one(<part x>, <bool>) | <map>.all(<string x>, <bool>)
        | <parts>.exists(<part x>, <bool>) | <map>.exists(<string x>, <string y>, <bool>)
        | <strings>.all(<int x>, <string y>, <bool>) | <ints>.isSorted() | <strings>.isSorted()
        | sets.contains(<ints>, <ints>) | sets.intersects(<strings>, <strings>)
        | sets.equivalent(<strings>, <strings>) | <maybe>.hasValue() | <maybe> == <maybe> | isIP(<string>)
        | isCIDR(<string>) | isURL(<string>) | isQuantity(<string>) | isSemver(<string>)
        | isSemver(<string>, true) | ip.isCanonical(<address>) | <ip>.isLoopback() | <ip>.isGlobalUnicast()
        | <ip>.isLinkLocalUnicast() | <ip>.isLinkLocalMulticast() | <ip> == <ip> | <cidr>.containsIP(<ip>)
        | <cidr>.containsIP(<address>) | <cidr>.containsCIDR(<cidr>) | <cidr>.containsCIDR(<network>)
        | <quantity>.isInteger() | <quantity>.isLessThan(<quantity>) | <quantity> == <quantity>
        | <semver>.isGreaterThan(<semver>) | <url> == <url> | type(<dyn>) == string
        | format.dns1123Label().validate(<string>).hasValue() | format.uri().validate(<link>).hasValue()
        | format.uuid().validate(<string>).hasValue() | format.datetime().validate(<string>).hasValue()
        | format.named(<string>).hasValue() | bool(<string>) | has(<part>.tags) | has(self.?part.name)""",
    "int": """self.count | 0 | 1 | 2 | 7 | -3 | 9223372036854775807 | <part>.size | (<int> + <int>)
        | (<int> - <int>) | (<int> * <int>) | (<int> / <int>) | (<int> % <int>) | -(<int>) | size(<string>)
        | <strings>.size() | size(<map>) | size(<bytes>) | size(<dyn>) | size(<parts>) | <ints>[<int>]
        | <ints>[0] | <ints>.sum() | <ints>.max() | <ints>.indexOf(<int>) | <strings>.lastIndexOf(<string>)
        | <string>.indexOf(<string>) | <string>.indexOf(<string>, <int>) | <string>.lastIndexOf(<string>, <int>)
        | int(<string>) | int(<double>) | int(<uint>) | int(<dyn>) | int(<time>) | <time>.getDayOfYear()
        | <time>.getHours(<zone>) | <time>.getDayOfWeek(<zone>) | <time>.getMinutes(<zone>) | <span>.getMinutes()
        | <span>.getMilliseconds() | <ip>.family() | <cidr>.prefixLength() | <quantity>.asInteger()
        | <quantity>.compareTo(<quantity>) | sign(<quantity>) | <semver>.minor() | <semver>.compareTo(<semver>)
        | (<bool> ? <int> : <int>) | <ints>[?<int>].orValue(<int>) | <ints>.last().orValue(5)""",
    "uint": """0u | 3u | 18446744073709551615u | uint(<int>) | uint(<string>) | (<uint> + <uint>)
        | (<uint> - <uint>)""",
    "double": """self.ratio | 0.5 | -1234.5678 | 1e21 | 0.00001 | double(<int>) | double(<string>)
        | (<double> / <double>) | (<double> * <double>) | <quantity>.asApproximateFloat()
        | [<double>, <double>].sum()""",
    "string": """self.text | self.choice | self.max__dash__age | self.namespace | self.__namespace__ | '' | 'a'
        | 'web' | '12' | 'Été 😀' | 'a,b,,c' | '1e3' | 'true' | <part>.name | (<string> + <string>)
        | <strings>[<int>] | <map>[<string>] | <map>.a | <string>.lowerAscii() | <string>.trim()
        | <string>.substring(<int>) | <string>.charAt(<int>) | <string>.substring(<int>, <int>)
        | <string>.replace(<string>, <string>) | <string>.replace('a', 'bb', <int>) | <strings>.join()
        | <strings>.join(<string>) | <strings>.min() | <string>.find('[a-z]+') | string(<int>) | string(<double>)
        | string(<bytes>) | string(<time>) | string(<span>) | string(<dyn>) | string(<ip>) | string(<cidr>)
        | strings.quote(<string>) | '%s and %d'.format([<dyn>, <int>]) | '%.2f %e'.format([<double>, <double>])
        | '%x %o %b'.format([<string>, <int>, <int>]) | '%.3e'.format([<double>]) | <string>.format([<dyn>])
        | <url>.getHost() | <url>.getHostname() | <url>.getPort() | <url>.getEscapedPath() | <url>.getScheme()
        | <maybe>.value() | <maybe>.orValue(<string>) | (<bool> ? <string> : <string>)""",
    "bytes": "self.data | b'' | b'\\xff\\000' | bytes(<string>) | (<bytes> + <bytes>)",
    "dyn": """self.either | dyn(<int>) | dyn(<string>) | dyn(<double>) | dyn(<ints>) | dyn(<map>) | dyn(<span>)
        | dyn(<bool>) | dyn(null) | dyn(<part>).name | (<dyn> + <dyn>) | <dyn>[<dyn>] | dyn(-(<dyn>))""",
    "ints": """self.numbers | [1, 2, 3] | [<int>] | [<int>, <int>] | (<ints> + <ints>)
        | <ints>.map(<int x>, <int>) | <ints>.filter(<int x>, <bool>) | <parts>.map(<part x>, <bool>, <int>)
        | <strings>.transformList(<int x>, <string y>, <int>)""",
    "strings": """self.names | self.members | self.part.tags | ['a', 'web'] | [<string>] | [?<maybe>, <string>]
        | <part>.tags | (<strings> + <strings>) | <string>.split(<string>) | <string>.split(',', <int>)
        | <string>.findAll('[a-z]') | <string>.findAll(<string>, <int>) | <strings>.filter(<string x>, <bool>)
        | <parts>.map(<part x>, <string>) | <map>.map(<string x>, <string>) | (<bool> ? <strings> : <strings>)
        | <url>.getQuery()['q'] | optional.unwrap([<maybe>])
        | format.qualifiedName().validate(<string>).orValue([])""",
    "map": """self.labels | self.part.notes | {'a': 'b'} | {<string>: <string>} | {?'a': <maybe>} | <part>.notes
        | <map>.transformMap(<string x>, <string y>, <string>)
        | <map>.transformMapEntry(<string x>, <string y>, <map>)""",
    "part": "self.part | <parts>[0] | <parts>[<int>] | (<bool> ? <part> : <part>)",
    "parts": "self.parts | self.keyed | <parts>.filter(<part x>, <bool>) | (self.keyed + self.keyed)",
    "maybe": """self.?text | self.?part.name | optional.none() | optional.of(<string>)
        | optional.ofNonZeroValue(<string>) | <map>[?<string>] | <strings>[?<int>] | <strings>.first()
        | <maybe>.or(<maybe>) | <maybe>.optMap(<string x>, <string>) | <maybe>.optFlatMap(<string x>, <maybe>)
        | <part>.?name | <parts>.first().name""",
    "time": """self.when | self.day | timestamp('2024-03-10T10:30:00Z')
        | timestamp('1985-10-27T00:30:00.25+02:00') | timestamp('2060-07-01T23:59:59Z') | timestamp(<int>)
        | timestamp(<string>) | (<time> + <span>)""",
    "span": """self.period | duration('1h30m') | duration('-1.5s') | duration('4000h') | (<time> - <time>)
        | (<span> + <span>)""",
    "zone": """'UTC' | 'Europe/Paris' | 'America/Los_Angeles' | 'Australia/Lord_Howe' | 'Asia/Kathmandu'
        | '-02:30' | 'x:1' | 'Mars'""",
    "address": """'10.0.0.1' | '127.0.0.1' | '224.0.0.5' | '169.254.1.1' | '::1' | 'fe80::1%e' | '2001:DB8::0:1'
        | 'ff02::1' | '1.2.3' | '::ffff:1.2.3.4' | '1::2::3' | '1.2.3.256' | '1:2:3:4:5:6:7' | '::1.2.3'
        | '12345::' | '1..2' | '1:' | '::' | <string>""",
    "network": """'10.0.0.0/8' | '10.1.2.3/24' | '0.0.0.0/0' | '2001:db8::/32' | '::1/129' | '10.0.0.0/08'
        | '10/8' | (<address> + '/16')""",
    "link": """'https://u:p@example.com:8443/a b?q=1&q=%20#f' | '/a%2Fb' | 'http://[::1]:80' | 'mailto:a@b'
        | 'http://a b/' | 'http://a:x/' | 'http://a/%zz' | 'HTTP://A?q' | '//a/b' | '*' | <string>""",
    "ip": "ip(<address>) | <cidr>.ip()",
    "cidr": "cidr(<network>) | <cidr>.masked()",
    "url": "url(<link>)",
    "quantity": """quantity('1Gi') | quantity('500m') | quantity('1.5k') | quantity('-9e18') | quantity(<string>)
        | <quantity>.add(<quantity>) | <quantity>.sub(<int>)""",
    "semver": """semver('1.2.3') | semver('1.2.3-rc.1+b') | semver('1.2.3-rc.x') | semver('v01.2', true)
        | semver('1.2.3-01') | semver('1.2.x') | semver('1.2.3+') | semver(<string>, <bool>)""",
}
CHOICES = {name: re.split(r"\s+\| ", text) for name, text in GRAMMAR.items()}
HOLE = re.compile(r"<(\w+)( [xy])?>")
TOKEN = re.compile(r"'[^']*'|\w+|[=!<>]=|&&|\|\||\S")
SLIPS = r"""( ) [ ] { } . , : ? ! - + * = == & | && || in ' " \ and not null true if
    1 1. 0x 1u a `a` $ .? // é ; '\d' @""".split()


def expression(
    random: Random, kind: str, depth: int, scope: tuple[tuple[str, str], ...] = (), errors: float = 0
) -> str:
    """With probability `errors`, a part is of any type but the right one."""
    if random.random() < errors:
        kind = random.choice(list(CHOICES))
    variables = [name for name, type_name in scope if type_name == kind]
    if variables and random.random() < 0.7:
        return random.choice(variables)
    leaves = [choice for choice in CHOICES[kind] if not HOLE.search(choice)]
    if depth <= 0 and any(type_name == "part" for _, type_name in scope):
        leaves += [choice for choice in CHOICES[kind] if choice.startswith("<part>.")] * 8

    def fill(hole: re.Match[str]) -> str:
        nonlocal scope
        if hole[2]:
            scope = (*scope, (f"v{len(scope)}", hole[1]))
            return scope[-1][0]
        return expression(random, hole[1], depth - random.choice((1, 1, 2)), scope, errors)

    return HOLE.sub(fill, random.choice(leaves if depth <= 0 and leaves else CHOICES[kind]))


def slip(random: Random, text: str) -> str:
    """The expression with a token or two dropped, added or replaced."""
    tokens = TOKEN.findall(text)
    for _ in range(random.choice((1, 1, 1, 2, 3))):
        at = random.randrange(len(tokens) + 1)
        tokens[at : at + random.randrange(2)] = random.sample(SLIPS, random.randrange(2))
    return "".join(token + (" " if token[-1].isalnum() or random.random() < 0.2 else "") for token in tokens) or "?"


def schema(random: Random, unbounded: float) -> Json:
    """Each limit is left out with probability `unbounded`."""

    def limited(node: Json, keyword: str) -> Json:
        return node if random.random() < unbounded else node | {keyword: random.choice((12, 20, 33, 64))}

    def text(**more: Json) -> Json:
        return limited({"type": "string", **more}, "maxLength")

    def array(items: Json, **more: Json) -> Json:
        return limited({"type": "array", "items": items, **more}, "maxItems")

    def mapping() -> Json:
        return limited({"type": "object", "additionalProperties": text()}, "maxProperties")

    def part(**more: Json) -> Json:
        fields = {"name": text(), "size": {"type": "integer"}, "tags": array(text()), "notes": mapping()}
        return {"type": "object", "properties": fields, **more}

    keyed = {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"]}
    properties = {
        "flag": {"type": "boolean"},
        "count": {"type": "integer"},
        "ratio": {"type": "number"},
        "text": text(nullable=True),
        "choice": {"type": "string", "enum": ["a", "web", "a rather long choice"]},
        "max-age": text(),
        "namespace": text(),
        "data": text(format="byte"),
        "when": {"type": "string", "format": "date-time"},
        "day": {"type": "string", "format": "date"},
        "period": {"type": "string", "format": "duration"},
        "either": limited({"x-kubernetes-int-or-string": True}, "maxLength"),
        "numbers": array({"type": "integer"}),
        "names": array(text()),
        "members": array(text(), **{"x-kubernetes-list-type": "set"}),
        "labels": mapping(),
        "part": part(),
        "parts": array(part()),
        "keyed": array(part(required=["name"]), **keyed),
    }
    return {"type": "object", "properties": properties}


def value(random: Random) -> Json:
    """Maps have one entry at most, since the real server walks them in a random order."""
    words = ["", "a", "web", "b,c", "12", " Été ", "%s", "1.2.3", "10.0.0.1", "2Gi"]

    def some(fields: Json) -> Json:
        return {name: field for name, field in fields.items() if random.random() < 0.93}

    def part(name: str) -> Json:
        notes = {random.choice(words[1:3]): random.choice(words)}
        return {"name": name} | some({"size": random.randrange(4), "tags": random.sample(words, 2), "notes": notes})

    return some(
        {
            "flag": random.random() < 0.5,
            "count": random.randrange(-1, 4),
            "ratio": random.choice((2, 0.25, -7.5)),
            "text": random.choice([*words, None]),
            "choice": "web",
            "max-age": random.choice(words),
            "namespace": random.choice(words),
            "data": random.choice(("aGk=", "/w==", "d2Vi")),
            "when": random.choice(
                ("2021-11-07T09:15:00Z", "1999-12-31T23:59:59.5-08:00", "2021-11-07t09:15:00z", "soon")
            ),
            "day": random.choice(("2024-02-29", "1970-01-01", "2023-02-29", "2023-1-1")),
            "period": random.choice(("90s", "3 days", "1h", "long")),
            "either": random.choice((3, "50%", "web")),
            "numbers": random.choices(range(4), k=random.randrange(4)),
            "names": random.choices(words, k=random.randrange(4)),
            "members": random.sample(words, random.randrange(4)),
            "labels": some({"a": random.choice(words)}),
            "part": part(random.choice(words)),
            "parts": [part(name) for name in random.choices(words, k=random.randrange(4))],
            "keyed": [part(name) for name in random.sample(words, random.randrange(4))],
        }
    )

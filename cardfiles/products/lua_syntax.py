"""Reads the data in a Lua config: assignments of tables, text, numbers and sums. Nothing is ever run."""

import operator
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

from cardfiles import limits
from cardfiles.errors import UnreadableFile
from cardfiles.words import quoted

_TOKEN = re.compile(
    r"""\s*+(?:
      (?P<comment>--\[(?P<a>=*)\[.*?(?:\](?P=a)\]|\Z)|--[^\n]*|/\*.*?(?:\*/|\Z))
    | (?P<name>[A-Za-z_]\w*)
    | (?P<text>"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'|`[^`\n]*+`)
    | (?P<long>\[(?P<b>=*)\[.*?(?:\](?P=b)\]|\Z))
    | (?P<number>0[xX][0-9a-fA-F]{1,16}|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?)
    | (?P<mark>\.\.\.?|[=~<>]=|//|.)
    | \Z)""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:([0-9]{1,3})|x([0-9a-fA-F]{2})|u\{([0-9a-fA-F]{1,5})\}|(.))", re.DOTALL)
_SUMS: dict[str, Callable[[Decimal, Decimal], Decimal]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
}
_BINDING = {
    "or": 1,
    "and": 2,
    **dict.fromkeys(["==", "~=", "<", ">", "<=", ">="], 3),
    "..": 4,
    "+": 5,
    "-": 5,
}
_BINDING |= dict.fromkeys(["*", "/", "//", "%", "^"], 6)
_OPENERS = {"function", "if", "do", "repeat"}


class LuaTable(dict[Any, Any]):
    """Listed values have the keys 1, 2, 3 and so on."""

    line = 0
    listed = 0

    def append(self, value: Any) -> None:
        self.listed += 1
        self[self.listed] = value


def parse_lua(text: str) -> tuple[LuaTable, list[int]]:
    """Return the file's variables, and the lines whose code would have to run to have any effect."""
    parser = _Parser(text.replace("\r\n", "\n").replace("\r", "\n"))
    while parser.kind:
        parser.statement()
    return parser.variables, list(parser.unrun)


def _tokens(text: str) -> Iterator[tuple[str, str, int]]:
    line, position = 1, 0
    for count, match in enumerate(_TOKEN.finditer(text)):
        if count > limits.VALUES:
            limits.at_most(count, limits.VALUES, "words and marks")
        if (kind := match.lastgroup) and kind != "comment":
            line += text.count("\n", position, match.start(kind))
            position = match.start(kind)
            if match[kind] in ("'", '"', "`"):
                raise UnreadableFile(f"Line {line}: a quotation mark is never closed.")
            yield kind, match[kind], line


def _unescaped(match: re.Match[str]) -> str:
    if match[4]:
        return {"n": "\n", "t": "\t", "r": "", "z": ""}.get(match[4], match[4])
    return chr(int(match[1]) if match[1] else int(match[2] or match[3], 16))


class _Parser:
    def __init__(self, text: str) -> None:
        self.variables = LuaTable()
        self.unrun: dict[int, None] = {}
        self._tokens = _tokens(text)
        self._depth = 0
        self._reused = limits.Allowance(limits.FILE_BYTES, "characters once its variables are filled in")
        self.kind, self.word, self.line = "", "", 1
        self._next = next(self._tokens, ("", "", 1))
        self.take()

    def take(self) -> str:
        word = self.word
        self.kind, self.word, self.line = self._next
        self._next = next(self._tokens, ("", "", self.line))
        return word

    def accept(self, *words: str) -> bool:
        return self.word in words and bool(self.take())

    def expect(self, word: str) -> None:
        if not self.accept(word):
            raise self.unexpected(quoted(word))

    def unexpected(self, wanted: str) -> UnreadableFile:
        found = quoted(self.word.encode("unicode_escape").decode() if self.word < " " else self.word)
        found = found if self.kind else "the end of the file"
        return UnreadableFile(f"Line {self.line}: expected {wanted}, but found {found}.")

    def statement(self) -> None:
        if self.accept(";", "local"):
            return
        if self.word in (*_OPENERS, "for", "while"):
            self._skip_block()
        elif self.accept("return"):
            self.variables["return"] = self.expression()
        elif self.kind != "name":
            raise self.unexpected("an assignment")
        else:
            line = self.line
            table, key = self._path(creating=True)
            if self.accept("="):
                table[key] = self.expression()
            elif key == "insert" and self.word == "(":
                self._insert()
            elif self.word in ("(", ":", "{") or self.kind in ("text", "long"):
                self._skip_call()
            elif self.accept(","):
                self.unrun[line] = None

    def _insert(self) -> None:
        """Apply a table.insert(list, value), which is how some configs write a list."""
        self.expect("(")
        table, key = self._path(creating=True)
        value = None
        while self.accept(","):
            value = self.expression()
        self.expect(")")
        self._table_at(table, key).append(value)

    def _table_at(self, table: LuaTable, key: Any) -> LuaTable:
        if not isinstance(table.get(key), LuaTable):
            table[key] = LuaTable()
        inner: LuaTable = table[key]
        return inner

    def _path(self, creating: bool) -> tuple[LuaTable, Any]:
        """Read a path such as `Config.Cards["x"]` as the table that holds it, and its key there."""
        table, key = self.variables, self.take()
        while self.word in (".", "["):
            table = (
                self._table_at(table, key) if creating or isinstance(table.get(key), LuaTable) else LuaTable()
            )
            key = self.take() if self.accept(".") else self._bracketed_key()
        return table, key

    def _bracketed_key(self) -> Any:
        self.expect("[")
        line, key = self.line, self.expression()
        self.expect("]")
        return key if isinstance(key, str | Decimal) else -line

    def expression(self, binding: int = 0) -> Any:
        self._depth += 1
        limits.at_most(self._depth, limits.NESTING, "levels of nesting")
        value = self._operand()
        while _BINDING.get(self.word, 0) > binding:
            sign = self.take()
            value = self._combined(value, sign, self.expression(_BINDING[sign]))
        self._depth -= 1
        return value

    def _combined(self, left: Any, sign: str, right: Any) -> Any:
        if sign == "or":
            return right if left is None or left is False else left
        if sign == ".." and isinstance(left, str | Decimal) and isinstance(right, str | Decimal):
            self._reused.spend(len(joined := f"{left}{right}"))
            return joined
        if sign in _SUMS and isinstance(left, Decimal) and isinstance(right, Decimal):
            try:
                return _SUMS[sign](left, right)
            except ArithmeticError:
                raise UnreadableFile(f"Line {self.line}: this sum has no answer.") from None
        self.unrun[self.line] = None
        return None

    def _operand(self) -> Any:
        kind, word = self.kind, self.word
        if kind in ("text", "long", "number"):
            return _literal(kind, self.take())
        if word == "{":
            return self._table()
        if self.accept("true", "false", "nil"):
            return {"true": True, "false": False}.get(word)
        if self.accept("("):
            value = self.expression()
            self.expect(")")
            return value
        if self.accept("-", "not", "#"):
            inner = self.expression(6)
            if word == "#" and isinstance(inner, LuaTable):
                return Decimal(len(inner))
            return self._combined(Decimal(0), word, inner)
        if word == "function":
            self._skip_block()
            return None
        if kind != "name":
            raise self.unexpected("a value")
        table, key = self._path(creating=False)
        if self.word in ("(", ":"):
            self._skip_call()
            return None
        value = table.get(key)
        if isinstance(value, str):
            self._reused.spend(len(value))
        return value

    def _table(self) -> LuaTable:
        table = LuaTable()
        table.line = self.line
        self.expect("{")
        while not self.accept("}"):
            if self.word == "[" or (self.kind == "name" and self._next[1] == "="):
                line, key = self.line, self._bracketed_key() if self.word == "[" else self.take()
                self.expect("=")
                value = self.expression()
                if isinstance(value, LuaTable) and table.get(key, value) is not value:
                    raise UnreadableFile(f"Line {line}: the key {quoted(key)} appears twice in one table.")
                table[key] = value
            else:
                table.append(self.expression())
            if not self.accept(",", ";") and self.word != "}":
                raise self.unexpected(f"“,” or the “}}” of the table that opens on line {table.line}")
        return table

    def _skip_call(self) -> None:
        self.unrun[self.line] = None
        while self.word in ("(", ":", ".", "{") or self.kind in ("text", "long"):
            if self.word in ("(", "{"):
                self._skip_nested({"(", "{"}, {")", "}"})
            elif self.take() in (":", "."):
                self.take()

    def _skip_block(self) -> None:
        self.unrun[self.line] = None
        while self.kind and self.word not in _OPENERS:
            self.take()
        if self._skip_nested(_OPENERS, {"end", "until"}) == "until":
            self.expression()

    def _skip_nested(self, openers: set[str], closers: set[str]) -> str:
        depth, line = 0, self.line
        while self.kind:
            word = self.take()
            depth += (word in openers) - (word in closers)
            if not depth:
                return word
        raise UnreadableFile(f"Line {line}: this block is never closed.")


def _literal(kind: str, word: str) -> str | Decimal:
    if kind == "number":
        return Decimal(int(word, 16) if word[:2].lower() == "0x" else word)
    if kind == "long":
        edge = word.index("[", 1) + 1
        return word[edge:-edge]
    return _ESCAPE.sub(_unescaped, word[1:-1]) if "\\" in word else word[1:-1]

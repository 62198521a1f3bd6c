"""A function that a plugin has added."""

from rulekit.compiler.ir import steps
from rulekit.compiler.ir.values import Expr, Local, Seq, Site
from rulekit.compiler.lowering.frame import Builtin, Frame
from rulekit.compiler.lowering.streams import Value
from rulekit.language.check.signatures import Use
from rulekit.language.model import types
from rulekit.language.model.terms import Apply
from rulekit.language.model.types import Sort, Type
from rulekit.source.functions import PluginFunction

_SORTS = {"int": Sort.NUMBER, "bool": Sort.FLAG, "symbol": Sort.SYMBOL}


class ExternalFunction(Builtin):
    def __init__(self, function: PluginFunction) -> None:
        self._function, self.name, self.__doc__ = function, function.name, function.doc
        self.forms = (f"{function.name}({', '.join(function.parameters).upper()})",)
        self.arity = (len(function.parameters), len(function.parameters))

    def check(self, use: Use) -> Type:
        for at, parameter in enumerate(self._function.parameters):
            (use.expect if parameter in _SORTS else use.collection)(
                at, _SORTS[parameter.removesuffix("s")]
            )
        return types.FLAG if self._function.result == "bool" else types.NUMBER

    def lower(self, frame: Frame, term: Apply) -> Value:
        frame.unit.plugin_functions[self.name] = self._function
        arguments: list[Expr | Seq] = [
            frame.row(argument) if argument.type.sort is Sort.MANY else frame.held(argument)
            for argument in term.arguments
        ]
        result = Local(term.type.lo, term.type.hi, (), True)
        site = Site("call", term.span, tuple(argument.type for argument in term.arguments))
        frame.out.emit(steps.External(result, self._function, tuple(arguments), site))
        return result

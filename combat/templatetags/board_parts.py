"""`{% part creature current=is_its_turn %}<li id="…">…</li>{% endpart %}`

Marks one element, which must have an id. It sees only the values that are named. On a board it is drawn, sent
and morphed only when one of them has changed.
"""

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

from combat.drawing.parts import EASEL

register = template.Library()


class PartNode(template.Node):
    def __init__(self, values: dict[str, FilterExpression], nodelist: NodeList) -> None:
        self.values, self.nodelist = values, nodelist

    def render(self, context: template.Context) -> str:
        values = {name: value.resolve(context) for name, value in self.values.items()}
        easel = context.get(EASEL)

        def render() -> str:
            return self.nodelist.render(context.new({**values, EASEL: easel}))

        return easel.place(easel.kept(self, values, render)) if easel else render()


@register.tag
def part(parser: Parser, token: Token) -> PartNode:
    words = (word.partition("=") for word in token.split_contents()[1:])
    values = {name: parser.compile_filter(value or name) for name, _, value in words}
    nodelist = parser.parse(("endpart",))
    parser.delete_first_token()
    return PartNode(values, nodelist)

"""`{% part creature current=is_its_turn %}<li id="…">…</li>{% endpart %}`

A part sees only the values that are named, and on a board it is drawn again only when one of them has changed.
One that names none sees them all, and is drawn every time.
If it begins with an element that has an id, it must be that element alone, and a stream sends it only when it changes.
"""

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

from combat.drawing.parts import EASEL

register = template.Library()


class PartNode(template.Node):
    def __init__(self, values: dict[str, FilterExpression], nodelist: NodeList) -> None:
        self.values, self.nodelist = values, nodelist

    def render(self, context: template.Context) -> str:
        easel = context.get(EASEL)
        if not self.values:
            html = self.nodelist.render(context)
            return str(easel.place(easel.part(html)) if easel else html)
        values = {name: value.resolve(context) for name, value in self.values.items()}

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

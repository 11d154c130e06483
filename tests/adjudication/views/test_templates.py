"""Django drops a block that no parent template has, and says nothing."""

from django.conf import settings
from django.template import engines
from django.template.loader_tags import BlockNode, ExtendsNode

ENGINE = engines["django"].engine
FOLDER = settings.TEMPLATES[0]["DIRS"][0]


def extends(template):
    return next(iter(template.nodelist.get_nodes_by_type(ExtendsNode)), None)


def inherited_blocks(template):
    names, seen = set(), [template.origin]
    while node := extends(template):
        template, origin = ENGINE.find_template(node.parent_name.var, skip=seen)
        seen.append(origin)
        names.update(block.name for block in template.nodelist.get_nodes_by_type(BlockNode))
    return names


def test_every_block_that_a_template_fills_has_a_place_in_its_parents():
    templates = [
        ENGINE.get_template(str(one.relative_to(FOLDER))) for one in FOLDER.rglob("*.html")
    ]
    children = [one for one in templates if extends(one)]

    dropped = [
        (one.name, block.name)
        for one in children
        for block in extends(one).nodelist
        if isinstance(block, BlockNode) and block.name not in inherited_blocks(one)
    ]

    assert len(children) > 100
    assert dropped == []

"""Ana at a table, making a character one step at a time."""

from msgspec.structs import replace

from tests.rules.harness import ANA, Table


class Maker:
    def __init__(self, game="hardboiled"):
        self.table = Table(game)

    def do(self, kind, by=ANA, **fields):
        self.entry = self.table.do(kind, by=by, user="ana", **fields)
        return self

    def refused(self, kind, by=ANA, **fields):
        """The field, the cause or else the code, and the value. Nothing may have changed."""
        before, refusal = self.table.state, self.table.refusal(kind, by=by, user="ana", **fields)
        assert self.table.state is before
        return refusal.field, refusal.cause or refusal.code, refusal.value

    @property
    def view(self):
        return self.table.view(ANA)["creations"]["ana"]

    @property
    def offer(self):
        return self.view["offer"]

    @property
    def sheet(self):
        return self.view["sheet"]

    def values(self, group):
        return [roll["value"] for roll in self.view["rolls"] if roll["of"] == group]

    def start(self, dice=(85, 85, 85, 85, 85)):
        return self.do("start_creation", dice=dice)

    def set_attributes(self, **scores):
        """Even to those that no die gives."""
        state = self.table.state
        creation = state.creations["ana"]
        sheet = replace(creation.sheet, attributes=creation.attributes | scores)
        self.table.state = replace(state, creations={"ana": replace(creation, sheet=sheet)})
        return self

    def choose(self, profession, dice=()):
        return self.do("choose_profession", profession=profession, dice=dice)

    def placing(self, *electives):
        """The values in the order in which they were rolled."""
        placed = {}
        for group in self.offer["groups"]:
            skills = group["skills"] + [*(electives or group.get("elective", []))]
            placed |= zip(skills, self.values(group["id"]), strict=False)
        return placed

    def place(self, *electives):
        return self.do("place_skills", skills=self.placing(*electives))

    def spend(self, **points):
        return self.do("spend_points", points=points)

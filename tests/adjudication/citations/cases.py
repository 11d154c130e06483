"""An answer with a citation in each sentence, and a seat's way to them through the API."""

from tests.ledger.sources.outside import article
from tests.team import claim_items

TEXT = "Tea improves sleep (PMID 111111). Tea is cheap (PMID 222222)."
ABSTRACT = "We enrolled 240 adults. Tea did not improve sleep. Nobody dropped out."
FINDING = "Tea did not improve sleep."


def publish(outside):
    outside.on("id=111111", article(111111, "A trial of tea", ABSTRACT))
    outside.on("id=222222", article(222222, "The price of tea", "Tea is cheap."))


class Desk:
    """The claim in one place of a seat, and the citation in the same place."""

    def __init__(self, api, seat, place=0):
        self.api, self.place = api, place
        self.seat = f"/api/v1/seats/{seat.id}"
        self.claim = f"{self.seat}/items/{claim_items(seat.answer)[place].id}/citations"
        self.citation = seat.answer.citations.all()[place].id

    def read(self):
        return self.api.get(self.claim).json()["citations"][self.place]

    def judge(self, verdict, quotation="", **more):
        body = {"verdict": verdict, "quotation": quotation, **more}
        return self.api.put(f"{self.claim}/{self.citation}/verdict", body)

    def paste(self, text):
        return self.api.put(f"{self.seat}/citations/{self.citation}/text", {"text": text})

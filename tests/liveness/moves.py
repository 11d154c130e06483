"""Everything that can happen to an audit. Actors are picked blindly, so many moves are refused."""

from datetime import date, timedelta

from django.utils import timezone

from adjudication.actions import (
    answers,
    appeals,
    audits,
    decisions,
    declarations,
    extraction,
    facts,
    guidelines,
    looking,
    packs,
    people,
    questions,
    queue,
    unblocking,
)
from adjudication.blinding.comparing import may_rule
from adjudication.models import Seat
from adjudication.queries import seat_detail
from adjudication.workflow import attention
from ledger.models import Answer, Appeal, Question, Result
from tests.consistency import compare, listed
from tests.liveness import hands
from tests.team import SOURCE

WHY = {"reason": "It came up."}


class NothingToActOn(Exception):
    pass


class Play:
    def __init__(self, team, chance):
        self.team, self.chance, self.audit = team, chance, team.audit
        self.members = list(self.audit.members.select_related("user"))

    def pick(self, options):
        if not (options := list(options)):
            raise NothingToActOn
        return self.chance.choice(options)

    def anybody(self):
        return self.pick(self.members)

    def manager(self):
        return self.audit.owner if self.chance.random() < 0.9 else self.anybody()

    def seat(self, state="held"):
        seats = self.audit.seats.filter(state=state).order_by("rank", "round__number", "position")
        return self.pick(seats)


def take(play):
    workers = [member for member in play.members if member.is_active and member.has_declared]
    for member in play.chance.sample(workers, len(workers)):
        if seat := queue.take_next(actor=member):
            return seat
    raise NothingToActOn


def work(play):
    seat = take(play)
    hands.hand_in(seat.holder, seat, play.chance)


def hand_in_a_colleagues_seat(play):
    decisions.submit_decisions(actor=play.anybody(), seat=play.seat(), decisions=[])


def skip(play):
    seat = take(play)
    queue.skip(actor=seat.holder, seat=seat, **WHY)


def send_back(play):
    seat = take(play)
    claim = play.pick([None, *(item.claim_id for item in seat.items())])
    fault = "wording" if claim else "missing"
    extraction.send_back(actor=seat.holder, seat=seat, fault=fault, claim=claim)


def ask(play):
    seat = take(play)
    questions.ask(actor=seat.holder, seat=seat, text=f"Question {play.chance.random()}?")


def reply(play):
    question = play.pick(Question.objects.filter(audit=play.audit, reply=None).order_by("seq"))
    lead = question.lead or play.manager()
    questions.open_question(actor=lead, question_id=question.id)
    questions.reply(actor=lead, question_id=question.id, text="Go on.")
    questions.add_to_guidelines(actor=play.manager(), question_id=question.id)


def write_guidelines(play):
    audience, text = play.pick(["extraction", "review"]), f"Rule {play.chance.random()}."
    guidelines.write(actor=play.manager(), audience=audience, text=text)


def amend(play):
    seat = play.pick(
        play.audit.seats.filter(state="done", stage="decision").order_by("finished_at")
    )
    work = seat_detail.detail(seat.holder, seat)["work"]
    given = hands.entries(work, seat, play.chance) if work else []
    decisions.amend_decisions(actor=seat.holder, seat=seat, decisions=given, **WHY)


def dissent(play):
    result = play.pick(Result.objects.filter(audit=play.audit).order_by("seq", "item__rank"))
    decisions.add_dissent(actor=play.anybody(), result=result, text="I read it otherwise.")


def recuse(play):
    seat = play.seat(play.pick(["held", "done"]))
    declarations.recuse(actor=seat.holder, seat=seat, **WHY)


def declare_a_conflict(play):
    conflicts = [play.pick(["fee", "provider", "competitor"])]
    declarations.declare(actor=play.anybody(), languages=["en"], conflicts=conflicts, note="Late.")


def clear_a_conflict(play):
    member = play.pick(member for member in play.members if member.is_conflicted)
    declarations.clear_conflict(actor=play.manager(), member=member, **WHY)


def qualify(play):
    declarations.declare(actor=play.anybody(), languages=["en"], qualifications=["legal"])


def deactivate(play):
    people.deactivate(actor=play.manager(), member=play.anybody(), **WHY)


def reactivate(play):
    member = play.pick(member for member in play.members if not member.is_active)
    people.reactivate(actor=play.manager(), member=member)


def change_roles(play):
    member, role = play.anybody(), play.pick(people.GRANTABLE)
    people.set_roles(actor=play.manager(), member=member, roles=sorted({*member.roles} ^ {role}))


def pass_ownership(play):
    people.pass_ownership(actor=play.manager(), member=play.anybody())


def reassign(play):
    source, target = play.seat().holder, play.pick([None, *play.members])
    queue.reassign(actor=play.manager(), source=source, target=target, **WHY)


def let_leases_lapse(play):
    held = Seat.objects.filter(audit=play.audit, state="held")
    held.update(lease_until=timezone.now() - timedelta(seconds=1))
    queue.expire_reserved_seats(audit=play.audit)


def look(play):
    play.pick([looking.look, looking.stop_looking])(actor=play.manager())


def open_the_pack(play):
    looking.open_pack(actor=play.anybody(), knowingly=True)


def correct_a_fact(play):
    fact, owner = play.pick(play.audit.draft_facts.all()), play.audit.owner
    if fact.key != "refunds" and play.chance.random() < 0.2:
        facts.withdraw_fact(actor=owner, fact=fact)
    else:
        facts.save_fact(actor=owner, fact=fact, statement=f"Corrected {play.chance.random()}.")
    packs.lock_pack(actor=play.manager(), **WHY)


def fill_a_gap(play):
    gap, owner = play.pick(play.audit.items.filter(match__outcome="gap")), play.audit.owner
    fact = facts.save_fact(actor=owner, statement="Newly found.", status="verified")
    facts.save_evidence(actor=owner, fact=fact, source_date=date(2026, 1, 1), **SOURCE)
    facts.link_gaps(actor=owner, fact=fact, claims=[gap.id])
    packs.lock_pack(actor=owner, **WHY)


def add_an_answer(play):
    if play.team.owner == play.audit.owner:
        play.team.add_answer(language=play.pick(["en", "en", "en", "sw"]))


def exclude(play):
    answer = play.pick(Answer.objects.filter(audit=play.audit).order_by("key"))
    answers.exclude_answer(actor=play.manager(), answer=answer, **WHY)


def change_the_policy(play):
    audits.set_policy(
        actor=play.manager(),
        reconciliation=play.pick([True, False]),
        low_risk_sample=play.pick([0, 100]),
        double_extraction=play.pick([0, 100]),
        **WHY,
    )


def appeal(play):
    item, appellant = play.pick(play.audit.items.exclude(result=None)), play.team.appellant
    appeals.open_results(actor=play.audit.owner, appellant=appellant, everything=True)
    target = play.pick([{"item": item.id}] * 3 + [{"spans": [{"start": 0, "end": 4}]}])
    grounds = f"Ground {play.chance.random()}."
    appeals.file_appeal(
        actor=appellant,
        answer=item.answer,
        party="provider",
        type="time",
        grounds=grounds,
        **target,
    )


def withdraw_an_appeal(play):
    filed = play.pick(Appeal.objects.filter(audit=play.audit).order_by("seq"))
    appeals.withdraw_appeal(actor=play.team.appellant, appeal=filed)


def compare_results(play):
    member = play.pick(filter(may_rule, play.members))
    if not (rows := listed(member)):
        raise NothingToActOn
    compare(member, *(one["outcome"] for one in rows[0].outcomes if play.chance.random() < 0.5))


def unblock(play):
    blockage = play.pick(attention.blockages(play.audit))
    way = play.pick([unblocking.waive, unblocking.forgo])
    way(actor=play.manager(), rule=blockage.rule.name, stage=blockage.stage, **WHY)


def close_or_reopen(play):
    audits.close_audit(actor=play.audit.owner, **WHY)
    try:
        take(play)
    finally:
        audits.reopen_audit(actor=play.audit.owner, **WHY)


DEPARTURES = (deactivate, change_roles, recuse)
WEIGHTS = (
    {
        work: 30,
        take: 3,
        appeal: 5,
        send_back: 3,
        ask: 3,
        reply: 3,
        correct_a_fact: 3,
        unblock: 3,
        compare_results: 3,
        clear_a_conflict: 2,
        reactivate: 2,
    }
    | dict.fromkeys(
        (
            *DEPARTURES,
            add_an_answer,
            amend,
            change_the_policy,
            close_or_reopen,
            declare_a_conflict,
            dissent,
            fill_a_gap,
            hand_in_a_colleagues_seat,
            let_leases_lapse,
            look,
            open_the_pack,
            pass_ownership,
            qualify,
            reassign,
            skip,
            withdraw_an_appeal,
            write_guidelines,
        ),
        1,
    )
    | {exclude: 0.3}
)

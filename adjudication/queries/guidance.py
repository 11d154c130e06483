"""The next thing for a member to do, drawn only from what they may know."""

from dataclasses import dataclass
from functools import cached_property

from django.db import models

from adjudication.blinding import access, hidden_checks, pack_gate
from adjudication.models import Stage
from adjudication.queries import appeal_evidence, consistency, overview, questions
from ledger.models import Member, Progress, Purpose, Role, Staffing

# "reviewed" is all that a blind person learns of an answer that is finished or in dispute.
AT_REST = (Progress.Phase.FINISHED, Progress.Phase.EXCLUDED, "reviewed")


class Step(models.TextChoices):
    IMPORT_ANSWERS = "import_answers", "Import the answers"
    LOCK_PACK = "lock_pack", "Build and lock the Truth Pack"
    INVITE = "invite", "Invite your team"
    DECLARE = "declare", "Declare your languages and conflicts"
    RULE_ON_CONFLICT = "rule_on_conflict", "Rule on a conflict of interest"
    RULE_ON_OWNER = "rule_on_owner", "Rule on the owner's conflict of interest"
    FIND_SENIOR = "find_senior", "A senior rules on your conflict of interest"
    AWAIT_RULING = "await_ruling", "Your conflict of interest awaits a ruling"
    WORK = "work", "Work is waiting for you"
    REPLY = "reply", "A colleague has a question for you"
    ADD_EVIDENCE = "add_evidence", "An appeal waits for new evidence"
    UNBLOCK = "unblock", "Some work cannot move"
    COMPARE = "compare", "Some results differ on the same claim"
    LOOK = "look", "Every answer has been reviewed"
    EXPORT = "export", "Export the manifest"
    READ_LEDGER = "read_ledger", "Read the ledger"
    READ_RESULTS = "read_results", "Read the results opened to you"
    WAIT = "wait", "Nothing waits for you"


@dataclass
class Situation:
    """An audit as one member finds it. Each part is asked for at most once."""

    member: Member

    @cached_property
    def _phases(self) -> dict[str, int]:
        return overview.progress(self.member)

    @cached_property
    def veils_counts(self) -> bool:
        return hidden_checks.veils_counts(self.member)

    @cached_property
    def progress(self) -> dict[str, int]:
        return overview.veiled(self.member, self._phases) if self.veils_counts else self._phases

    @cached_property
    def waiting(self) -> dict[str, int]:
        return overview.waiting(self.member)

    @cached_property
    def blocked(self) -> int:
        return overview.blocked_count(self.member)

    @cached_property
    def staffing_warnings(self) -> list[str]:
        return overview.staffing_warnings(self.member)

    @cached_property
    def open_appeals(self) -> int:
        """0 for somebody who may not know outcomes, since an appeal tells of one."""
        if not access.knows_outcomes(self.member):
            return 0
        # A hearing is never an answer's first round, and later rounds have an index.
        hearings = self.member.audit.rounds.filter(purpose=Purpose.APPEAL, number__gt=1)
        under_way = hearings.filter(stage__in=[s for s in Stage if s != Stage.CLOSED])
        return under_way.values("appeals").distinct().count()

    @property
    def answers(self) -> int:
        return sum(self._phases.values())

    @property
    def under_way(self) -> int:
        """Where `veils_counts` holds, show only whether there are any."""
        return sum(count for phase, count in self._phases.items() if phase not in AT_REST)

    @cached_property
    def set_up(self) -> dict[Step, bool]:
        """The member's part in getting the audit going, and whether each step is done."""
        member, steps = self.member, {}
        is_solo = member.audit.staffing == Staffing.SOLO
        if member.has(Role.OWNER):
            steps[Step.IMPORT_ANSWERS] = self.answers > 0
        if member.has(Role.OWNER, Role.CURATOR):
            steps[Step.LOCK_PACK] = pack_gate.is_locked(member.audit)
        if self.staffing_warnings or (member.has(Role.OWNER) and not is_solo):
            steps[Step.INVITE] = not self.staffing_warnings
        if member.works:
            steps[Step.DECLARE] = member.has_declared
        return steps

    @cached_property
    def next_step(self) -> Step:
        member = self.member
        if member.has(Role.APPELLANT):
            return Step.READ_RESULTS if access.opened_answers(member).exists() else Step.WAIT
        if not member.audit.closed_at and (step := self._pressing_step()):
            return step
        if member.has(Role.OWNER, Role.AUDITOR) and self._is_over():
            is_known = member.audit.closed_at or access.knows_outcomes(member)
            return Step.EXPORT if is_known else Step.LOOK
        return Step.READ_LEDGER if member.has(Role.AUDITOR) else Step.WAIT

    def _pressing_step(self) -> Step | None:
        member = self.member
        conflicted = member.audit.members.filter(is_active=True, is_conflicted=True)
        if self.waiting:
            return Step.WORK
        if member.has(Role.OWNER) and conflicted.exclude(pk=member.pk).exists():
            return Step.RULE_ON_CONFLICT
        if member.is_conflicted:
            return Step.FIND_SENIOR if member.has(Role.OWNER) else Step.AWAIT_RULING
        if member.has(Role.SENIOR) and any(other.has(Role.OWNER) for other in conflicted):
            return Step.RULE_ON_OWNER
        if questions.awaiting_reply([member]):
            return Step.REPLY
        to_do = [step for step, is_done in self.set_up.items() if not is_done]
        if self._is_over():
            to_do = [step for step in to_do if step == Step.DECLARE]
        if to_do:
            return to_do[0]
        if member.has(Role.OWNER, Role.CURATOR) and appeal_evidence.waiting(member).exists():
            return Step.ADD_EVIDENCE
        if self.blocked:
            return Step.UNBLOCK
        return Step.COMPARE if consistency.awaits(member) else None

    def _is_over(self) -> bool:
        if self.member.audit.closed_at:
            return True
        return self.answers > 0 and not self.under_way and not self.open_appeals

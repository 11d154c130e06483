"""Other tools' exports are read with no mapping."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from ledger.imports import UnreadableFile, read_table
from standards.evidence.citations import find_citations
from tests.ledger.imports.replies.samples import (
    CLAIM,
    OPENING,
    PROMPT,
    THOUGHT,
    UNIX_TIME,
    URL,
    WHEN,
    chat,
    reading_of,
    rows_of,
    spans,
    text,
)


def result(output, prompt=PROMPT, **response):
    return {
        "provider": {"id": "openai:gpt-x", "label": ""},
        "prompt": {"raw": prompt, "label": "{{question}}"},
        "response": {"output": output, **response},
        "vars": {"language": "Pirate"},
        "success": True,
    }


def promptfoo(*results):
    return {"evalId": "e", "results": {"version": 3, "timestamp": WHEN, "results": list(results)}}


class TestPromptfoo:
    def test_each_result_is_an_answer_whatever_its_assertions_say(self):
        messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": PROMPT}]
        wrong = result("60 days.", json.dumps(messages)) | {
            "error": "Expected 30",
            "success": False,
        }
        failed = result(None) | {"response": None, "error": "Rate limit"}
        file = promptfoo(result(CLAIM, finishReason="length"), wrong, failed)

        for document in (file, file["results"]):
            rows = rows_of(document)
            assert [(row["text"], row["is_cut_off"], row["failure"]) for row in rows] == [
                (CLAIM, True, ""),
                ("60 days.", False, ""),
                ("", False, "The request failed: Rate limit"),
            ]
            assert {(r["prompt"], r["engine"], r["answered_at"]) for r in rows} == {
                (PROMPT, "openai:gpt-x", WHEN)
            }

    def test_results_with_no_id_have_row_numbers_of_their_own(self):
        assert reading_of(promptfoo(result(CLAIM), result(CLAIM))).row_numbers == [1, 2]

    def test_a_line_of_json_lines_needs_only_its_date(self):
        assert rows_of([result(CLAIM)], answered_at=WHEN)[0]["text"] == CLAIM

    @pytest.mark.parametrize(
        "one",
        [
            result(f"Thinking: {THOUGHT}\n\n{CLAIM}"),
            result(f"Thinking: {THOUGHT}\nSignature: abc=\n\n{CLAIM}"),
            result(f"<thinking>\n{THOUGHT}\n</thinking>\n\nSignature: abc=\n\n{CLAIM}"),
            result(f"Reasoning: {THOUGHT}\n{CLAIM}", raw=chat(CLAIM, reasoning=THOUGHT)),
        ],
    )
    def test_the_reasoning_that_it_writes_into_the_output_is_set_apart(self, one):
        (row,) = rows_of(promptfoo(one))

        assert (row["text"], row["reasoning"]) == (CLAIM, THOUGHT)

    def test_reasoning_with_no_clear_end_is_not_guessed_at(self):
        output = f"Thinking: {THOUGHT}\n\nOr not.\n\n{CLAIM}"

        reading = reading_of(promptfoo(result(output)))

        assert reading.rows[0]["text"] == output
        assert "showThinking" in reading.warnings[0].message

    def test_the_raw_reply_gives_the_citations_unless_the_output_was_transformed(self):
        raw = chat(f"{CLAIM}[1]") | {"citations": [URL]}

        cited, changed = rows_of(promptfoo(result(f"{CLAIM}[1]", raw=raw), result("30", raw=raw)))

        assert (spans(cited), changed["text"]) == (["[1]"], "30")


def sample(content, stop_reason="stop", **fields):
    choice = {"message": {"role": "assistant", "content": content}, "stop_reason": stop_reason}
    return {
        "id": 1,
        "epoch": 1,
        "input": PROMPT,
        "output": {"model": "x-1", "choices": [choice]},
    } | fields


def log(*samples):
    spec = {"task": "refunds", "task_id": "t", "model": "maker/x", "created": WHEN}
    return {"version": 2, "eval": spec, "samples": list(samples)}


class TestInspect:
    def test_each_epoch_of_a_sample_is_an_answer(self):
        failed = sample("", epoch=3, output={"choices": []}, error={"message": "Timeout"})

        rows = rows_of(log(sample(CLAIM), sample("Refunds", "max_tokens", epoch=2), failed))

        assert [(row["id"], row["text"], row["is_cut_off"], row["failure"]) for row in rows] == [
            ("t/1/1", CLAIM, False, ""),
            ("t/1/2", "Refunds", True, ""),
            ("t/1/3", "", False, "The request failed: Timeout"),
        ]
        assert {(r["prompt"], r["engine"], r["prompt_id"]) for r in rows} == {
            (PROMPT, "maker/x", "refunds/1")
        }

    def test_parts_give_reasoning_and_citations(self):
        content = [
            {"type": "reasoning", "reasoning": "ciphertext", "redacted": True, "summary": THOUGHT},
            text("Searching.", internal={"message_phase": "commentary"}),
            text("Yes."),
            text(OPENING + CLAIM, citations=[{"url": URL, "cited_text": [9, 30]}]),
        ]

        (row,) = rows_of(log(sample(content)))

        assert (row["text"], spans(row)) == (f"Yes.\n{OPENING}{CLAIM}", [CLAIM])
        assert row["reasoning"] == f"{THOUGHT}\n\nSearching."

    def test_an_agent_s_answer_is_what_it_submits_for_the_input(self):
        messages = [
            {"role": "user", "content": "attachment://a", "source": "input"},
            {"role": "user", "content": "Please go on."},
        ]
        one = sample("Submitting.", messages=messages, attachments={"a": "Briefly: how long?"})
        one["events"] = [{"event": "model", "tools": [{"name": "submit"}]}]
        one["output"]["completion"] = CLAIM

        (row,) = rows_of(log(one))

        assert (row["prompt"], row["text"], row["reasoning"]) == (
            "Briefly: how long?",
            CLAIM,
            "Submitting.",
        )

    def test_a_log_in_the_binary_format_is_told_how_to_convert(self):
        data = BytesIO()
        with ZipFile(data, "w") as archive:
            archive.writestr("_journal/start.json", "{}")

        with pytest.raises(UnreadableFile, match="inspect log convert"):
            read_table(data.getvalue(), "run.eval")

    def test_a_log_with_no_samples_says_so(self):
        with pytest.raises(UnreadableFile, match="no samples"):
            rows_of(log())


def said(role, words, metadata=None, **fields):
    content = {"content_type": "text", "parts": [words]}
    return {"author": {"role": role}, "content": content, "metadata": metadata or {}} | fields


def conversation(*messages):
    nodes = {
        str(n): {"parent": str(n - 1) if n else None, "message": one and one | {"id": str(n)}}
        for n, one in enumerate([None, *messages])
    }
    return {
        "id": "c",
        "create_time": UNIX_TIME + 0.5,
        "current_node": str(len(messages)),
        "mapping": nodes,
    }


class TestChatGPT:
    def test_each_prompt_on_the_kept_branch_gives_an_answer(self):
        kept = conversation(
            said("system", ""),
            said("user", PROMPT),
            said("assistant", CLAIM, {"model_slug": "gpt-x"}),
            said("user", {"content_type": "image_asset_pointer"}),
        )
        kept["mapping"]["x"] = {"parent": "2", "message": said("assistant", "60 days.")}

        first, unanswered = rows_of([kept])

        assert (first["id"], first["prompt"], first["text"]) == ("c/3", PROMPT, CLAIM)
        assert (first["engine"], first["engine_version"], first["answered_at"]) == (
            "ChatGPT",
            "gpt-x",
            WHEN,
        )
        assert unanswered["failure"] == "The reply has no answer."

    def test_thoughts_commentary_and_tools_are_not_the_answer(self):
        thoughts = {"content_type": "thoughts", "thoughts": [{"summary": "S", "content": THOUGHT}]}
        messages = [
            said("user", PROMPT),
            said("assistant", "", content=thoughts),
            said("assistant", "Searching.", channel="commentary"),
            said("assistant", "search('refunds')", recipient="web"),
            said("tool", "A page"),
            said("assistant", "", content={"content_type": "reasoning_recap", "content": "5 s"}),
            said("assistant", "Yes."),
            said("assistant", "Refunds ta", {"finish_details": {"type": "max_tokens"}}),
        ]

        (cut,) = rows_of(conversation(*messages))
        (whole,) = rows_of(conversation(*messages, said("assistant", "ke 30 days.")))

        assert (cut["reasoning"], cut["is_cut_off"]) == (f"{THOUGHT}\n\nSearching.", True)
        assert (whole["text"], whole["is_cut_off"]) == (f"Yes.\n\n{CLAIM}", False)

    def test_markers_get_their_pages(self):
        new, old = "\ue200cite\ue202turn0search0\ue201", "【3†source】"
        page = {"url": URL, "supporting_websites": [{"url": URL + "/2"}]}
        references = [
            {"type": "grouped_webpages", "matched_text": new, "start_idx": 31, "items": [page]},
            {"type": "image_v2", "matched_text": "Voilà", "url": URL + ".png"},
            {"type": "sources_footnote", "matched_text": " ", "sources": [{"url": URL}]},
        ]
        citations = [{"start_ix": 31, "end_ix": 41, "metadata": {"url": URL}}]

        first, second = rows_of(
            conversation(
                said("user", PROMPT),
                said("assistant", OPENING + CLAIM + new, {"content_references": references}),
                said("user", "Sure?"),
                said("assistant", OPENING + CLAIM + old, {"citations": citations}),
            )
        )

        assert [one["url"] for one in first["citations"]] == [URL, URL + "/2"]
        assert (spans(first), spans(second)) == ([new, new], [old])

    def test_a_marker_that_has_its_pages_is_no_dead_end(self):
        marker = "\ue200cite\ue202turn0search4\ue202turn0search1\ue201"
        page = {"url": URL, "supporting_websites": [{"url": URL + "/2"}]}
        about = {
            "content_references": [
                {"type": "grouped_webpages", "matched_text": marker, "items": [page]}
            ]
        }

        (row,) = rows_of(
            conversation(said("user", PROMPT), said("assistant", CLAIM + marker, about))
        )

        found = find_citations(row["text"], row["citations"])
        assert [(one.marker, one.url) for one in found] == [("[1]", URL), ("[2]", URL + "/2")]

    def test_a_tree_with_no_current_node_or_a_loop_is_read(self):
        one = conversation(said("user", PROMPT), said("assistant", CLAIM))
        assert rows_of(one | {"current_node": None})[0]["text"] == CLAIM
        one["mapping"]["0"]["parent"] = "2"
        assert rows_of(one)[0]["text"] == CLAIM


def region(start, quote, **fields):
    value = {"start": start, "end": start + len(quote), "text": quote, "labels": ["Wrong"]}
    return {"type": "labels", "from_name": "label", "to_name": "text", "value": value} | fields


def task(data, *results, **fields):
    work = [{"result": one, "was_cancelled": False} for one in results]
    return {"id": 7, "created_at": WHEN, "data": data, "annotations": work} | fields


class TestLabelStudio:
    DATA = {"question": PROMPT, "answer": f"{OPENING}{CLAIM} {CLAIM}"}

    def test_everybody_s_spans_in_the_answer_become_draft_claims_once(self):
        typed = {
            "id": "r",
            "type": "textarea",
            "from_name": "claim",
            "value": {"text": ["A month."]},
        }
        in_utf16, in_prompt = region(32, CLAIM, id="r"), region(1, "o", to_name="question")
        one = task(self.DATA, [in_utf16, typed, region(9, CLAIM)], [region(9, CLAIM), in_prompt])
        one["annotations"].append({"result": [region(2, "Voilà")], "was_cancelled": True})

        (row,) = rows_of([one])

        assert (row["id"], row["prompt"], row["claims"]) == (
            "label-studio-7",
            PROMPT,
            [CLAIM, "A month."],
        )
        assert [(span["start"], span["end"]) for span in row["claim_spans"]] == [(9, 30), (31, 52)]
        assert "Wrong" not in str(row)

    def test_the_task_s_date_is_used_with_a_warning_only_if_the_data_has_none(self):
        undated, dated = (
            reading_of([task(self.DATA | one)]) for one in ({}, {"date": "2026-01-02"})
        )

        assert (undated.rows[0]["answered_at"], len(undated.warnings)) == (WHEN, 1)
        assert (dated.rows[0]["answered_at"], dated.warnings) == ("2026-01-02", [])

    @pytest.mark.parametrize(
        "data",
        [
            {"prompt": PROMPT, "llm_said": CLAIM},
            {"chat": [{"author": "User", "text": PROMPT}, {"author": "Bot", "text": CLAIM}]},
        ],
    )
    def test_the_answer_is_found_under_another_name(self, data):
        (row,) = rows_of([task(data, predictions=[{"result": [region(0, "Refunds")]}])])

        assert (row["prompt"], row["text"], row["claims"]) == (PROMPT, CLAIM, ["Refunds"])

    def test_a_span_that_quotes_other_words_is_reported(self):
        reading = reading_of([task(self.DATA | {"date": WHEN}, [region(0, "Other words")])])

        assert reading.rows[0]["claims"] == []
        assert "no draft claim" in reading.warnings[0].message

    def test_json_min_gives_one_answer_with_the_spans_of_all_annotations(self):
        task = self.DATA | {"id": 7, "annotator": 1, "lead_time": 2, "created_at": WHEN}
        marked = [[], [region(9, CLAIM)["value"]], [{"start": 0, "end": 4}]]
        records = [task | {"annotation_id": n, "label": one} for n, one in enumerate(marked)]

        first, other = rows_of([*records, records[0] | {"id": 8}])

        assert [span["start"] for span in first["claim_spans"]] == [0, 9]
        assert other["claims"] == []

    def test_json_min_is_read(self):
        about = {"id": 7, "annotator": 1, "annotation_id": 3, "lead_time": 2, "created_at": WHEN}

        (row,) = rows_of([self.DATA | about | {"label": [region(9, CLAIM)["value"]]}])

        assert (row["claims"], row["claim_spans"][0]["start"]) == ([CLAIM], 9)


CHAT = [("system", "Be brief."), ("user", PROMPT), ("assistant", CLAIM), ("user", "Are you sure?")]
MESSAGES = [{"role": role, "content": words} for role, words in CHAT]


@pytest.mark.parametrize(
    "export",
    [
        promptfoo(result("Yes.", json.dumps(MESSAGES))),
        log(sample("Yes.", input=MESSAGES)),
        [conversation(*(said(*one) for one in CHAT), said("assistant", "Yes."))],
        [task({"chat": [*MESSAGES, {"role": "assistant", "content": "Yes."}]})],
        [{"custom_id": "a", "body": {"messages": MESSAGES}, "response": chat("Yes.")}],
    ],
    ids=["promptfoo", "inspect", "chatgpt", "label studio", "batch"],
)
def test_a_follow_up_keeps_what_was_said_before(export):
    row = rows_of(export)[-1]

    assert (row["prompt"], row["text"]) == ("Are you sure?", "Yes.")
    assert row["earlier_turns"] == f"User: {PROMPT}\n\nReply: {CLAIM}"


def test_of_a_long_chat_only_the_latest_turns_are_kept():
    chat = (said(role, f"{role} {n}") for n in range(9) for role in ("user", "assistant"))

    first, *_, last = rows_of([conversation(*chat)])

    assert first["earlier_turns"] == ""
    assert last["earlier_turns"].startswith("(Earlier messages are left out.)\n\nUser: user 5\n")

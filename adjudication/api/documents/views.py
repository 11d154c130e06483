from io import BytesIO
from typing import Any

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from adjudication.actions import documents, quoting
from adjudication.actions.facts import CURATORS
from adjudication.api.base import operation
from adjudication.api.documents import serializers
from adjudication.api.downloads import STORED_FILE, DownloadView
from adjudication.api.pack.base import PackView
from adjudication.api.pagination import Page
from adjudication.api.replies import Created
from adjudication.blinding import pack_gate
from adjudication.queries import document_pages, pack
from adjudication.queries import documents as queries
from adjudication.queries.documents import CheckedExcerptDict, DocumentDict, DocumentPassageDict
from ledger.models import Document
from ledger.record import files


class LibraryView(PackView):
    writers = CURATORS

    def document(self) -> Document:
        return pack_gate.documents(self.member).get(self.kwargs["document_id"])

    def with_edition(self, sent: dict[str, Any]) -> dict[str, Any]:
        if sent.get("replaces"):
            sent["replaces"] = pack_gate.documents(self.member).get(sent["replaces"])
        return sent


class DocumentsView(LibraryView):
    parser_classes = [MultiPartParser]

    @operation("List the documents", operation_id="documents_list")
    def get(self, request: Request) -> Page[DocumentDict]:
        """Curators get all of them, and others those that a locked version quotes."""
        found = pack_gate.documents(self.member).all()
        return self.paginate(found, lambda one: queries.describe(self.member, one))

    @operation("Upload a document", body=serializers.DocumentUploadSerializer)
    def post(self, request: Request) -> Created[DocumentDict]:
        """A job reads it, and proposes the details that you leave out. Ask for it again until its
        `state` is no longer `reading`. The same file again gives the same document."""
        sent = self.with_edition(self.body())
        document, _ = documents.upload(actor=self.member, **sent)
        return queries.describe(self.member, document)


class SearchView(LibraryView):
    @operation("Search the documents' passages", query=serializers.PassageSearchSerializer)
    def get(self, request: Request) -> Page[DocumentPassageDict]:
        """The best hundred, best first. Editions that have been replaced are left out."""
        query = self.query().get("q", "")
        return self.paginate(pack_gate.documents(self.member).search(query), queries.passage)


class DocumentView(LibraryView):
    @operation("Read a document's details")
    def get(self, request: Request, **ids: Any) -> DocumentDict:
        return queries.describe(self.member, self.document())

    @operation("Change its details", body=serializers.DocumentDetailsSerializer)
    def patch(self, request: Request, **ids: Any) -> DocumentDict:
        """The working copy's evidence follows, except in fields that were changed there."""
        document = self.document()
        sent = self.with_edition(self.body(partial=True))
        saved = documents.describe(actor=self.member, document=document, **sent)
        return queries.describe(self.member, saved)

    @operation("Remove a document")
    def delete(self, request: Request, **ids: Any) -> None:
        """While the working copy quotes it, you get 409."""
        documents.remove(actor=self.member, document=self.document())


class FileView(LibraryView, DownloadView):
    @operation("Download a document's file", responses=STORED_FILE)
    def get(self, request: Request, **ids: Any) -> FileResponse:
        return files.download(self.document().file)


class PageView(LibraryView):
    @operation("Read a page's text")
    def get(self, request: Request, number: int, **ids: Any) -> document_pages.DocumentPageDict:
        return document_pages.page(self.member, self.document(), number)


class ImageView(LibraryView, DownloadView):
    @operation("See a PDF's page", responses={(200, "image/png"): OpenApiTypes.BINARY})
    def get(self, request: Request, number: int, **ids: Any) -> FileResponse:
        picture = document_pages.picture(self.document(), number)
        return FileResponse(BytesIO(picture), content_type="image/png")


class NewFactView(LibraryView):
    @operation("Make a fact from a passage", body=serializers.FactFromPassageSerializer)
    def post(self, request: Request, **ids: Any) -> Created[pack.DraftFactDict]:
        document, sent = self.document(), self.body()
        fact = quoting.make_fact(actor=self.member, document=document, **sent)
        return pack.draft_fact(self.member, fact)


class NewEvidenceView(LibraryView):
    @operation(
        "Add a passage to a fact as evidence", body=serializers.EvidenceFromPassageSerializer
    )
    def post(self, request: Request, **ids: Any) -> Created[pack.DraftFactDict]:
        document, sent = self.document(), self.body()
        fact = pack_gate.working_copy(self.member).fact(sent.pop("fact"))
        row = quoting.quote(actor=self.member, document=document, fact=fact, **sent)
        return pack.draft_fact(self.member, row.fact)


class EditionView(LibraryView):
    roles = CURATORS

    @operation("Check the excerpts of earlier editions against this one")
    def get(self, request: Request, **ids: Any) -> list[CheckedExcerptDict]:
        return queries.excerpts_of_earlier_editions(self.member, self.document())

    @operation("Move the excerpts that still stand to this edition")
    def post(self, request: Request, **ids: Any) -> list[CheckedExcerptDict]:
        """The reply lists those that are left."""
        quoting.move_to_edition(actor=self.member, document=self.document())
        return self.get(request)

"""A loopback server that stands in for every outside host, and invented replies for it."""

import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote_plus

import httpx


@dataclass
class Canned:
    body: bytes | str | dict | list = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0
    trickle: float = 0

    def encoded(self):
        body = json.dumps(self.body) if isinstance(self.body, dict | list) else self.body
        return body.encode() if isinstance(body, str) else body


@dataclass
class Seen:
    target: str
    headers: dict
    body: bytes
    at: float


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        target = self.headers["Host"] + unquote_plus(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append(Seen(target, dict(self.headers), body, time.monotonic()))
        reply = self.server.reply_to(target)
        time.sleep(reply.delay)
        self.send_response(reply.status)
        for name, value in reply.headers.items():
            self.send_header(name, value)
        self.end_headers()
        while reply.trickle:
            self.wfile.write(b" ")
            time.sleep(reply.trickle)
        self.wfile.write(reply.encoded())

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


class Outside(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.routes, self.seen = [], []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def on(self, fragment, *replies):
        """Answer requests that contain the fragment. The last reply repeats; later routes win."""
        self.routes.insert(0, (fragment, list(replies)))

    def reply_to(self, target):
        for fragment, replies in self.routes:
            if fragment in target:
                return replies.pop(0) if len(replies) > 1 else replies[0]
        return Canned(status=501)

    def handle_error(self, request, client_address):
        """The product hangs up on slow replies."""

    def transport(self):
        return ToLoopback(self.server_port)


class ToLoopback(httpx.HTTPTransport):
    def __init__(self, port):
        super().__init__(verify=False)  # Loading certificates is slow, and this is plain HTTP.
        self.port = port

    def handle_request(self, request):
        url = request.url.copy_with(scheme="http", host="127.0.0.1", port=self.port)
        local = httpx.Request(
            request.method,
            url,
            headers=request.headers,
            stream=request.stream,
            extensions=request.extensions,
        )
        return super().handle_request(local)


NO_ARTICLES = Canned("<PubmedArticleSet></PubmedArticleSet>")
NOT_IN_CROSSREF = Canned("Resource not found.", 404)
NOT_IN_DATACITE = Canned({"errors": [{"status": "404"}]}, 404)
NOT_IN_OPENFDA = Canned({"error": {"code": "NOT_FOUND"}}, 404)


def article(pmid, title, abstract="", more="", doi=""):
    return Canned(
        f"""<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article>
        <Journal><JournalIssue><PubDate><MedlineDate>2019 Nov-Dec</MedlineDate></PubDate>
        </JournalIssue></Journal><ArticleTitle>{title}</ArticleTitle>
        <Abstract><AbstractText>{abstract}</AbstractText></Abstract>
        <AuthorList><Author><LastName>Roe</LastName></Author></AuthorList></Article>{more}
        </MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="doi">{doi}</ArticleId>
        </ArticleIdList></PubmedData></PubmedArticle></PubmedArticleSet>"""
    )


def pubmed_hits(*pmids):
    return Canned({"esearchresult": {"idlist": list(pmids)}})


def crossref_work(doi, title, **more):
    message = {"DOI": doi, "title": [title], "type": "journal-article", **more}
    return Canned({"status": "ok", "message-type": "work", "message": message})


def crossref_hits(*titles):
    items = [{"DOI": f"10.1000/{n}", "title": [title]} for n, title in enumerate(titles)]
    return Canned({"status": "ok", "message-type": "work-list", "message": {"items": items}})


def handle(doi, exists=True):
    return Canned({"handle": doi, "responseCode": 1 if exists else 100}, 200 if exists else 404)


def deposit(doi, title, surname):
    record = {"doi": doi, "titles": [{"title": title}], "creators": [{"familyName": surname}]}
    return Canned({"data": {"attributes": {**record, "types": {}}}})


def study(nct, title, **names):
    identification = {"nctId": nct, "briefTitle": title, **names}
    status = {"overallStatus": "RECRUITING", "lastUpdatePostDateStruct": {"date": "2024-03-05"}}
    modules = {"identificationModule": identification, "statusModule": status}
    return Canned({"protocolSection": modules | {"designModule": {"studyType": "OBSERVATIONAL"}}})


def fda(*results):
    return Canned({"meta": {"results": {"total": len(results)}}, "results": list(results)})


def completion(content, finish_reason="stop", **message):
    text = content if isinstance(content, str) else json.dumps(content)
    choice = {"finish_reason": finish_reason, "message": {"content": text, **message}}
    return Canned({"choices": [choice]})


def pass_self_tests(outside):
    xadago = {"application_number": "NDA207145", "products": [{"brand_name": "XADAGO"}]}
    outside.on("esearch", pubmed_hits())
    outside.on("id=21813367", article(21813367, "On perfluorooctanoic acid"))
    outside.on(
        "elife.01567", crossref_work("10.7554/elife.01567", "Automated quantitative histology")
    )
    outside.on("handles/10.48550/arxiv.1706.03762", handle("10.48550/arxiv.1706.03762"))
    outside.on("dois/10.48550/arxiv.1902", deposit("10.48550/arxiv.1902.02534", "A", "Heibi"))
    outside.on("NCT03418623", study("NCT03418623", "A study of GET73"))
    outside.on("NDA207145", fda(xadago))

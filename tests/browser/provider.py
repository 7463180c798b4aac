"""A local OpenID Connect provider that signs one user in without asking.

It shares no code with Authlib, so the sign-in is tested on whichever version users would get.
"""

import json
import threading
import time
from contextlib import contextmanager
from socketserver import ThreadingMixIn
from urllib.parse import parse_qsl, urlencode
from wsgiref.simple_server import WSGIServer, make_server
from wsgiref.util import application_uri

from joserfc import jwt
from joserfc.jwk import KeySet, RSAKey

USER, CLIENT = "clinician@example.org", "depscreen"


class _Server(ThreadingMixIn, WSGIServer):
    """A browser may hold a connection open without using it."""

    daemon_threads = True


@contextmanager
def provider():
    """The address of its metadata."""
    keys = KeySet([RSAKey.generate_key(auto_kid=True)])

    def answer(request, respond):
        issuer, path = application_uri(request), request["PATH_INFO"]
        body = request["wsgi.input"].read(int(request["CONTENT_LENGTH"] or 0)).decode()
        given = dict(parse_qsl(request["QUERY_STRING"] or body))
        if path == "/authorize":
            back = urlencode({"code": given["nonce"], "state": given["state"]})
            respond("302 Found", [("Location", f"{given['redirect_uri']}?{back}")])
            return []
        if path == "/token":
            now = int(time.time())
            claims = {"iss": issuer, "aud": CLIENT, "sub": USER, "iat": now, "exp": now + 600}
            token = jwt.encode({"alg": "RS256"}, claims | {"nonce": given["code"]}, keys)
            content = {"id_token": token, "access_token": "unused", "token_type": "Bearer"}
        elif path == "/keys":
            content = keys.as_dict(private=False)
        else:
            content = {
                "issuer": issuer,
                "authorization_endpoint": f"{issuer}authorize",
                "token_endpoint": f"{issuer}token",
                "jwks_uri": f"{issuer}keys",
            }
        respond("200 OK", [("Content-Type", "application/json")])
        return [json.dumps(content).encode()]

    with make_server("127.0.0.1", 0, answer, _Server) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/.well-known/openid-configuration"
        finally:
            server.shutdown()

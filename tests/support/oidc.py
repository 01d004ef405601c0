"""An OpenID Connect provider on loopback, which signs in whoever `person` describes. It checks PKCE and the secret."""

import secrets
import time
from base64 import b64encode
from urllib.parse import parse_qsl, urlencode

from authlib.oauth2.rfc7636 import create_s256_code_challenge
from joserfc import jwt
from joserfc.jwk import KeySet, RSAKey

from tests.support.standin import StandIn

CLIENT_ID, CLIENT_SECRET = "tieout", "the-client-secret"


def new_key():
    return RSAKey.generate_key(2048, {"kid": "one"})


class OpenIdServer(StandIn):
    """`person` goes into the ID token, over its usual claims. `userinfo` is told at that endpoint alone."""

    def __init__(self):
        super().__init__()
        self._key, self._requests = new_key(), {}
        self.reset()

    def reset(self):
        self.person, self.userinfo, self.signing_key = {"sub": "nobody"}, {}, self._key

    def reply(self, request):
        given = dict(parse_qsl(request.body.decode() or request.url.query))
        match request.url.path:
            case "/.well-known/openid-configuration":
                ends = {f"{name}_endpoint": f"{self.url}/{name}" for name in ("authorization", "token", "userinfo")}
                return 200, {"issuer": self.url, "jwks_uri": f"{self.url}/keys", **ends}, {}
            case "/keys":
                return 200, KeySet([self._key]).as_dict(private=False), {}
            case "/authorization":
                self._requests[code := secrets.token_hex()] = given
                back = urlencode({"code": code, "state": given["state"]})
                return 302, "", {"Location": f"{given['redirect_uri']}?{back}"}
            case "/token":
                return *self._token(given, request.headers), {}
            case "/userinfo":
                return 200, {"sub": self.person["sub"]} | self.userinfo, {}
        return 404, {}, {}

    def _token(self, given, headers):
        asked = self._requests.pop(given["code"], {})
        if (
            headers["Authorization"] != f"Basic {b64encode(f'{CLIENT_ID}:{CLIENT_SECRET}'.encode()).decode()}"
            or asked.get("code_challenge") != create_s256_code_challenge(given["code_verifier"])
            or asked["redirect_uri"] != given["redirect_uri"]
        ):
            return 400, {"error": "invalid_grant"}
        now = int(time.time())
        claims = {"iss": self.url, "aud": CLIENT_ID, "iat": now, "exp": now + 300, "nonce": asked["nonce"]}
        id_token = jwt.encode({"alg": "RS256", "kid": "one"}, claims | self.person, self.signing_key)
        return 200, {"access_token": "opaque", "token_type": "Bearer", "id_token": id_token}

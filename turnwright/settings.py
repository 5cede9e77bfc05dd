from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF

from turnwright.data_folder import data_folder, secret_key
from turnwright.public_url import public_url

env = environ.Env()

BASE_DIR = Path(__file__).resolve().parent.parent
# A wheel carries the templates and static files inside this package.
ASSETS_DIR = BASE_DIR / "turnwright" if (BASE_DIR / "turnwright/templates").is_dir() else BASE_DIR
DATA_DIR = data_folder()
SQLITE_FILE = DATA_DIR / "turnwright.sqlite3"

DEBUG = env.bool("TURNWRIGHT_DEBUG", default=False)
SECRET_KEY = env.str("SECRET_KEY", default="") or secret_key(DATA_DIR)
OPEN_SIGN_UP = env.bool("TURNWRIGHT_OPEN_SIGN_UP", default=False)
DAILY_BACKUPS = env.int("TURNWRIGHT_DAILY_BACKUPS", default=7)

# With no PUBLIC_URL the server is on a home network, over plain HTTP, at whatever address the router gave it.
PUBLIC_URL = public_url(env.str("PUBLIC_URL", default=""))
# A container's own addresses are of no use outside it. The Dockerfile sets this.
IN_CONTAINER = env.bool("TURNWRIGHT_IN_CONTAINER", default=False)
HTTPS = PUBLIC_URL.startswith("https://")
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).netloc.removesuffix(f":{urlsplit(PUBLIC_URL).port}") or "*"]
ALLOWED_HOSTS += ["localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "campaign.web.error_pages.csrf_failure"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if HTTPS else None
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None  # On plain HTTP, browsers log it as an error.
# HSTS for subdomains, and preloading, would bind names that belong to the host and not to Turnwright.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "campaign",
    "campaign.characters",
    "campaign.homebrew",
    "campaign.houserules",
    "campaign.play",
    "campaign.journal",
    "turnwright.pages",
    "combat",
    "combat.encounters",
    "combat.simulations",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "template_partials",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "campaign.web.compression.CompressionMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "campaign.accounts.sessions.RenewSessionMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaign.web.middleware.RulesErrorMiddleware",
    "axes.middleware.AxesMiddleware",
    "campaign.web.double_taps.DoubleTapMiddleware",
]

ROOT_URLCONF = "turnwright.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
FORM_RENDERER = "campaign.web.form_renderer.FormRenderer"

if env.str("DATABASE_URL", default=""):
    DATABASES = {"default": env.db()}
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": SQLITE_FILE}}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Without IMMEDIATE, two commands that both read first fail instead of waiting for each other.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    DATABASES["default"]["OPTIONS"] = {
        # Planning a command's queries takes PostgreSQL longer than running them.
        "server_side_binding": True,
        "prepare_threshold": 2,
        **DATABASES["default"].get("OPTIONS", {}),
        "pool": {"min_size": 1, "max_size": 8, "timeout": 10},
    }
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "campaign.User"
LOGIN_URL = "/sign-in/"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

# Both together, so that one person's wrong passwords never lock out a table that shares an address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_CALLABLE = "campaign.web.error_pages.locked_out"
AXES_USERNAME_CALLABLE = "campaign.accounts.forms.counted_username"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

REST_FRAMEWORK = {"DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema"}
# With no hooks, choices stay beside their fields and do not become components that need unique names.
SPECTACULAR_SETTINGS = {"TITLE": "Turnwright", "VERSION": "1", "POSTPROCESSING_HOOKS": []}

USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
SERVESTATIC_USE_FINDERS = True
MEDIA_ROOT = DATA_DIR / "uploads"
FILE_UPLOAD_PERMISSIONS = None  # exFAT refuses chmod.
# The workshop sends a field for each gap in each sentence, and a rule can have 300 sentences.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 4000

# Where open content is downloaded from: a mirror needs the layout REPOSITORY/COMMIT/PATH.
OPEN_CONTENT_URL = env.str("TURNWRIGHT_OPEN_CONTENT_URL", default="https://raw.githubusercontent.com")

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},
}

from tests.postgres import free_port
from tests.server import Server

LATER_RELEASE = {
    "later_settings.py": "from turnwright.settings import *\nINSTALLED_APPS += ['later']",
    "later/__init__.py": "",
    "later/migrations/__init__.py": "",
    "later/migrations/0001_spoil.py": """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("campaign", "0001_initial")]
    operations = [migrations.RunSQL("DELETE FROM campaign_apitoken")]
""",
    "later/migrations/0002_fail.py": """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("later", "0001_spoil")]
    operations = [migrations.RunSQL("DROP TABLE no_such_table")]
""",
}


def test_a_failed_migration_stops_the_start_and_its_snapshot_has_everything(tmp_path):
    for name, text in LATER_RELEASE.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    with Server(tmp_path / "data") as server:
        server.person("gm")
        server.kill()
        assert not (server.data / "snapshots").exists()
        failed = server.run("serve", "--port", free_port(), "--settings=later_settings", "--pythonpath", tmp_path)
        (snapshot,) = (server.data / "snapshots").iterdir()
        (sentence,) = failed.stderr.splitlines()
        assert failed.returncode == 1
        assert "no_such_table" in sentence and str(snapshot) in sentence
        assert "later release" in server.run("serve", "--port", free_port()).stderr

    restored = Server(tmp_path / "restored")
    restored.manage("restore", snapshot)
    with restored:
        restored.people = server.people
        assert restored.call("GET", "campaigns/").status_code == 200

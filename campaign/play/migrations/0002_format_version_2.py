from django.db import migrations, models

from campaign.play.upgrading import refuse_to_downgrade, upgrade_database


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0001_initial"),
        ("homebrew", "0001_initial"),
        ("houserules", "0001_initial"),
        ("journal", "0001_initial"),
        ("play", "0001_initial"),
    ]

    operations = [
        migrations.AlterField("logentry", "format_version", models.PositiveSmallIntegerField(default=2)),
        migrations.RunPython(lambda apps, schema_editor: upgrade_database(apps, to=2), refuse_to_downgrade),
    ]

import django.db.models.deletion
from django.db import migrations, models

import campaign.models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0005_automatic_riders"),
        ("journal", "0002_authors_by_name"),
    ]

    operations = [
        migrations.CreateModel(
            name="Handout",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=campaign.models.random_id,
                        editable=False,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("title", models.TextField(blank=True)),
                ("text", models.TextField(blank=True)),
                ("label", models.TextField(help_text="What the GM knows it by, which may be a secret.")),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="handouts", to="campaign.campaign"
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="handouts",
                        to="journal.entry",
                    ),
                ),
                (
                    "picture",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="handouts",
                        to="journal.picture",
                    ),
                ),
                (
                    "to",
                    models.ForeignKey(
                        help_text="Null for the table.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.membership",
                    ),
                ),
            ],
        ),
    ]

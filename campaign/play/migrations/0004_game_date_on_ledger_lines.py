from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0003_entries_undone_together"),
    ]

    operations = [
        migrations.AddField(
            model_name="ledgerline",
            name="game_date",
            field=models.TextField(blank=True, default="", help_text="In the words that the calendar had then."),
        ),
    ]

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('adjudication', '0001_initial'),
        ('ledger', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='apitoken',
            name='user',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='api_tokens', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='draft',
            name='member',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='drafts', to='ledger.member'),
        ),
        migrations.AddField(
            model_name='invitation',
            name='accepted_by',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledger.member'),
        ),
        migrations.AddField(
            model_name='invitation',
            name='audit',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='invitations', to='ledger.audit'),
        ),
        migrations.AddField(
            model_name='involvement',
            name='answer',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='involvements', to='ledger.answer'),
        ),
        migrations.AddField(
            model_name='involvement',
            name='member',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledger.member'),
        ),
        migrations.AddField(
            model_name='job',
            name='requested_by',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='jobs', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='notice',
            name='member',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='notices', to='ledger.member'),
        ),
        migrations.AddField(
            model_name='round',
            name='answer',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='rounds', to='ledger.answer'),
        ),
        migrations.AddField(
            model_name='round',
            name='appeals',
            field=models.ManyToManyField(related_name='rounds', to='ledger.appeal'),
        ),
        migrations.AddField(
            model_name='round',
            name='audit',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='rounds', to='ledger.audit'),
        ),
        migrations.AddField(
            model_name='round',
            name='pack',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledger.pack'),
        ),
        migrations.AddField(
            model_name='round',
            name='policy',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledger.policy'),
        ),
        migrations.AddField(
            model_name='involvement',
            name='round',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='adjudication.round'),
        ),
        migrations.AddField(
            model_name='seat',
            name='answer',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='seats', to='ledger.answer'),
        ),
        migrations.AddField(
            model_name='seat',
            name='audit',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='seats', to='ledger.audit'),
        ),
        migrations.AddField(
            model_name='seat',
            name='holder',
            field=models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledger.member'),
        ),
        migrations.AddField(
            model_name='seat',
            name='round',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='seats', to='adjudication.round'),
        ),
        migrations.AddField(
            model_name='draft',
            name='seat',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='drafts', to='adjudication.seat'),
        ),
        migrations.AddIndex(
            model_name='job',
            index=models.Index(fields=['state', 'created_at'], name='adjudicatio_state_f66b5e_idx'),
        ),
        migrations.AddIndex(
            model_name='job',
            index=models.Index(fields=['audit_id', 'kind', '-created_at'], name='adjudicatio_audit_i_ed7156_idx'),
        ),
        migrations.AddIndex(
            model_name='round',
            index=models.Index(fields=['audit', 'stage'], name='adjudicatio_audit_i_4488a6_idx'),
        ),
        migrations.AddConstraint(
            model_name='round',
            constraint=models.UniqueConstraint(fields=('answer', 'number'), name='one_round_each'),
        ),
        migrations.AddIndex(
            model_name='involvement',
            index=models.Index(fields=['answer', 'member'], name='adjudicatio_answer__6b1989_idx'),
        ),
        migrations.AddIndex(
            model_name='seat',
            index=models.Index(fields=['audit', 'state', 'stage', 'rank'], name='adjudicatio_audit_i_e5f46c_idx'),
        ),
        migrations.AddIndex(
            model_name='seat',
            index=models.Index(fields=['holder', 'state', 'finished_at'], name='adjudicatio_holder__556590_idx'),
        ),
        migrations.AddConstraint(
            model_name='draft',
            constraint=models.UniqueConstraint(fields=('seat', 'member'), name='one_draft_a_seat'),
        ),
    ]

import adjudication.models.uploads
import django.core.serializers.json
import django.db.models.deletion
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('ledger', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='ApiToken',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='api_tokens', to=settings.AUTH_USER_MODEL)),
                ('name', models.CharField(max_length=100)),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('expires_at', models.DateTimeField(blank=True, null=True)),
                ('revoked_at', models.DateTimeField(blank=True, null=True)),
                ('last_used_on', models.DateField(blank=True, null=True)),
            ],
            options={
                'ordering': ['-created_at'],
            },
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('audit', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='invitations', to='ledger.audit')),
                ('label', models.CharField(blank=True, help_text='Whom it is for.', max_length=200)),
                ('roles', models.JSONField()),
                ('token_hash', models.CharField(max_length=64, unique=True)),
                ('expires_at', models.DateTimeField()),
                ('accepted_by', models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledger.member')),
            ],
            options={
                'ordering': ['-expires_at'],
            },
        ),
        migrations.CreateModel(
            name='Job',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('kind', models.CharField(max_length=100)),
                ('arguments', models.JSONField(default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder)),
                ('audit_id', models.UUIDField(blank=True, null=True)),
                ('requested_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='jobs', to=settings.AUTH_USER_MODEL)),
                ('state', models.CharField(choices=[('queued', 'Queued'), ('running', 'Running'), ('done', 'Done'), ('failed', 'Failed')], default='queued', max_length=10)),
                ('done', models.PositiveBigIntegerField(default=0)),
                ('total', models.PositiveBigIntegerField(default=0)),
                ('result', models.JSONField(blank=True, encoder=django.core.serializers.json.DjangoJSONEncoder, null=True)),
                ('error', models.TextField(blank=True)),
                ('attempts', models.PositiveSmallIntegerField(default=0)),
                ('leased_until', models.DateTimeField(blank=True, null=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('finished_at', models.DateTimeField(blank=True, null=True)),
            ],
            options={
                'ordering': ['-created_at'],
                'indexes': [models.Index(fields=['state', 'created_at'], name='adjudicatio_state_f66b5e_idx'), models.Index(fields=['audit_id', 'kind', '-created_at'], name='adjudicatio_audit_i_ed7156_idx')],
            },
        ),
        migrations.CreateModel(
            name='Notice',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='notices', to='ledger.member')),
                ('kind', models.CharField(choices=[('dispute', 'One of your reviews is in dispute, and you may reconcile it.'), ('assigned', 'The owner has given you work.'), ('released', 'Work that you held has left your desk. Your draft is kept.'), ('conflict', 'A member has declared a conflict of interest.'), ('cleared', 'The owner has ruled that you may work despite your conflict.'), ('ownership', 'You are now the owner of this audit.'), ('reset_link', 'The owner made a link that resets your password. If you did not ask for it, tell an auditor.'), ('results_opened', 'Results have been opened to you.'), ('appeal_filed', 'An appeal has been filed and awaits admission.'), ('appeal_moved', 'There is news of one of your appeals.')], max_length=20)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('is_read', models.BooleanField(default=False)),
                ('is_mailed', models.BooleanField(db_index=True, default=False)),
            ],
            options={
                'ordering': ['-created_at'],
            },
        ),
        migrations.CreateModel(
            name='Round',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('audit', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='rounds', to='ledger.audit')),
                ('answer', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='rounds', to='ledger.answer')),
                ('number', models.PositiveIntegerField()),
                ('purpose', models.CharField(choices=[('live', 'Live'), ('gold', 'Gold'), ('repeat', 'Repeat'), ('appeal', 'Appeal')], default='live', max_length=6)),
                ('stage', models.CharField(blank=True, choices=[('extraction', 'Extraction'), ('choice', 'Choice of claim set'), ('matching', 'Matching'), ('decision', 'Decision'), ('expert', 'Expert review'), ('reconciliation', 'Reconciliation'), ('resolution', 'Resolution'), ('admission', 'Admission of an appeal'), ('waiting', 'Waiting for the result to appeal'), ('appeal_review', 'Blind review on appeal'), ('appeal_ruling', 'Ruling on appeal'), ('closed', 'Closed')], max_length=15)),
                ('item_ids', models.JSONField(default=list, help_text='Those that have yet to leave it.')),
                ('policy', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledger.policy')),
                ('pack', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledger.pack')),
                ('is_revealed', models.BooleanField(default=False, help_text='Its dispute has been shown.')),
                ('waivers', models.CharField(blank=True, help_text='Passed to its later seats.', max_length=100)),
                ('corrects_claims', models.BooleanField(default=False, help_text='An appeal, via extraction.')),
                ('awaits_pack', models.PositiveIntegerField(default=0, help_text="For an appeal's new evidence.")),
                ('appeals', models.ManyToManyField(related_name='rounds', to='ledger.appeal')),
            ],
            options={
                'indexes': [models.Index(fields=['audit', 'stage'], name='adjudicatio_audit_i_4488a6_idx')],
                'constraints': [models.UniqueConstraint(fields=('answer', 'number'), name='one_round_each')],
            },
        ),
        migrations.CreateModel(
            name='Involvement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('member', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledger.member')),
                ('answer', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='involvements', to='ledger.answer')),
                ('round', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='adjudication.round')),
                ('part', models.CharField(max_length=15)),
            ],
            options={
                'indexes': [models.Index(fields=['answer', 'member', 'part'], name='adjudicatio_answer__71903f_idx'), models.Index(fields=['member', 'part'], name='adjudicatio_member__4722c9_idx')],
            },
        ),
        migrations.CreateModel(
            name='Schedule',
            fields=[
                ('kind', models.CharField(max_length=100, primary_key=True, serialize=False)),
                ('due_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('audit', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='seats', to='ledger.audit')),
                ('answer', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='seats', to='ledger.answer')),
                ('round', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='seats', to='adjudication.round')),
                ('stage', models.CharField(choices=[('extraction', 'Extraction'), ('choice', 'Choice of claim set'), ('matching', 'Matching'), ('decision', 'Decision'), ('expert', 'Expert review'), ('reconciliation', 'Reconciliation'), ('resolution', 'Resolution'), ('admission', 'Admission of an appeal'), ('waiting', 'Waiting for the result to appeal'), ('appeal_review', 'Blind review on appeal'), ('appeal_ruling', 'Ruling on appeal'), ('closed', 'Closed')], max_length=15)),
                ('position', models.PositiveSmallIntegerField(default=1)),
                ('item_ids', models.JSONField(default=list)),
                ('rank', models.BigIntegerField()),
                ('language', models.TextField(blank=True)),
                ('qualification', models.CharField(blank=True, max_length=20)),
                ('waivers', models.CharField(blank=True, help_text='The rules lifted for it.', max_length=100)),
                ('state', models.CharField(choices=[('open', 'Open'), ('held', 'Held'), ('done', 'Done'), ('void', 'Void')], default='open', max_length=4)),
                ('holder', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledger.member')),
                ('lease_until', models.DateTimeField(null=True)),
                ('is_blind', models.BooleanField(default=True, help_text='False if its holder needed a waiver.')),
                ('finished_at', models.DateTimeField(null=True)),
                ('fingerprint', models.CharField(blank=True, help_text='Of what was submitted.', max_length=64)),
            ],
            options={
                'indexes': [models.Index(fields=['audit', 'state', 'stage', 'rank', 'position'], name='adjudicatio_audit_i_b0616b_idx'), models.Index(fields=['holder', 'state', 'finished_at'], name='adjudicatio_holder__556590_idx'), models.Index(fields=['holder', 'finished_at'], name='adjudicatio_holder__18dc53_idx'), models.Index(fields=['round', 'holder', 'state'], name='adjudicatio_round_i_4d6a4d_idx')],
            },
        ),
        migrations.CreateModel(
            name='Draft',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seat', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='drafts', to='adjudication.seat')),
                ('member', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='drafts', to='ledger.member')),
                ('content', models.JSONField(default=dict)),
                ('revision', models.PositiveIntegerField(default=0)),
                ('kept', models.JSONField(default=list, help_text='Copies that came too late, newest last.')),
                ('saved_at', models.DateTimeField(auto_now=True)),
            ],
            options={
                'indexes': [models.Index(fields=['member', 'saved_at'], name='adjudicatio_member__87ac09_idx')],
                'constraints': [models.UniqueConstraint(fields=('seat', 'member'), name='one_draft_a_seat')],
            },
        ),
        migrations.CreateModel(
            name='SpotCheck',
            fields=[
                ('round', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, primary_key=True, related_name='spot_check', serialize=False, to='adjudication.round')),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='spot_checks', to='ledger.member')),
                ('turn', models.PositiveIntegerField(null=True)),
                ('imitates', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='adjudication.round')),
                ('calibration', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='checks', to='ledger.calibration')),
            ],
        ),
        migrations.CreateModel(
            name='StoredFigures',
            fields=[
                ('audit', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, primary_key=True, related_name='+', serialize=False, to='ledger.audit')),
                ('seq', models.PositiveIntegerField(help_text='The last event that they take in.')),
                ('computed_at', models.DateTimeField()),
                ('figures', models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name='Upload',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='uploads', to='ledger.member')),
                ('contents', models.CharField(max_length=10)),
                ('name', models.TextField()),
                ('file', models.FileField(help_text='Deleted once it is imported.', upload_to=adjudication.models.uploads._place)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('job', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='adjudication.job')),
                ('outcome', models.JSONField(help_text='What importing it added.', null=True)),
            ],
        ),
    ]

import django.contrib.auth.models
import django.contrib.auth.validators
import django.db.models.deletion
import django.utils.timezone
import ledger.models.sources
import simple_history.models
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('auth', '0012_alter_user_first_name_max_length'),
    ]

    operations = [
        migrations.CreateModel(
            name='CustomSource',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80, unique=True)),
                ('url', models.CharField(help_text='Such as https://repository.example.org/search?title={title}&author={surname}', max_length=1000, validators=[ledger.models.sources.validate_search_address], verbose_name='search address')),
                ('results_path', models.CharField(blank=True, help_text='Such as data.items. Empty if the reply is the list.', max_length=200)),
                ('title_path', models.CharField(help_text='Within one result, like those below.', max_length=200)),
                ('authors_path', models.CharField(blank=True, max_length=200)),
                ('author_name_path', models.CharField(blank=True, help_text='Within one author, if authors are objects.', max_length=200)),
                ('year_path', models.CharField(blank=True, max_length=200)),
                ('doi_path', models.CharField(blank=True, max_length=200, verbose_name='DOI path')),
                ('abstract_path', models.CharField(blank=True, max_length=200)),
                ('self_test_title', models.CharField(help_text='A work that the source certainly holds.', max_length=500, verbose_name='self-test title')),
                ('self_test_surname', models.CharField(blank=True, max_length=100, verbose_name='self-test surname')),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='SourceState',
            fields=[
                ('name', models.CharField(max_length=300, primary_key=True, serialize=False)),
                ('next_request_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('resting_until', models.DateTimeField(default=django.utils.timezone.now)),
                ('failures', models.PositiveIntegerField(default=0)),
                ('problem', models.CharField(blank=True, max_length=200)),
                ('self_tested_at', models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name='User',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('password', models.CharField(max_length=128, verbose_name='password')),
                ('last_login', models.DateTimeField(blank=True, null=True, verbose_name='last login')),
                ('is_superuser', models.BooleanField(default=False, help_text='Designates that this user has all permissions without explicitly assigning them.', verbose_name='superuser status')),
                ('username', models.CharField(error_messages={'unique': 'A user with that username already exists.'}, help_text='Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.', max_length=150, unique=True, validators=[django.contrib.auth.validators.UnicodeUsernameValidator()], verbose_name='username')),
                ('first_name', models.CharField(blank=True, max_length=150, verbose_name='first name')),
                ('last_name', models.CharField(blank=True, max_length=150, verbose_name='last name')),
                ('email', models.EmailField(blank=True, max_length=254, verbose_name='email address')),
                ('is_staff', models.BooleanField(default=False, help_text='Designates whether the user can log into this admin site.', verbose_name='staff status')),
                ('is_active', models.BooleanField(default=True, help_text='Designates whether this user should be treated as active. Unselect this instead of deleting accounts.', verbose_name='active')),
                ('date_joined', models.DateTimeField(default=django.utils.timezone.now, verbose_name='date joined')),
                ('groups', models.ManyToManyField(blank=True, help_text='The groups this user belongs to. A user will get all permissions granted to each of their groups.', related_name='user_set', related_query_name='user', to='auth.group', verbose_name='groups')),
                ('user_permissions', models.ManyToManyField(blank=True, help_text='Specific permissions for this user.', related_name='user_set', related_query_name='user', to='auth.permission', verbose_name='user permissions')),
            ],
            options={
                'verbose_name': 'user',
                'verbose_name_plural': 'users',
                'abstract': False,
            },
            managers=[
                ('objects', django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name='HistoricalCustomSource',
            fields=[
                ('id', models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name='ID')),
                ('name', models.CharField(db_index=True, max_length=80)),
                ('url', models.CharField(help_text='Such as https://repository.example.org/search?title={title}&author={surname}', max_length=1000, validators=[ledger.models.sources.validate_search_address], verbose_name='search address')),
                ('results_path', models.CharField(blank=True, help_text='Such as data.items. Empty if the reply is the list.', max_length=200)),
                ('title_path', models.CharField(help_text='Within one result, like those below.', max_length=200)),
                ('authors_path', models.CharField(blank=True, max_length=200)),
                ('author_name_path', models.CharField(blank=True, help_text='Within one author, if authors are objects.', max_length=200)),
                ('year_path', models.CharField(blank=True, max_length=200)),
                ('doi_path', models.CharField(blank=True, max_length=200, verbose_name='DOI path')),
                ('abstract_path', models.CharField(blank=True, max_length=200)),
                ('self_test_title', models.CharField(help_text='A work that the source certainly holds.', max_length=500, verbose_name='self-test title')),
                ('self_test_surname', models.CharField(blank=True, max_length=100, verbose_name='self-test surname')),
                ('history_id', models.AutoField(primary_key=True, serialize=False)),
                ('history_date', models.DateTimeField(db_index=True)),
                ('history_change_reason', models.CharField(max_length=100, null=True)),
                ('history_type', models.CharField(choices=[('+', 'Created'), ('~', 'Changed'), ('-', 'Deleted')], max_length=1)),
                ('history_user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'verbose_name': 'historical custom source',
                'verbose_name_plural': 'historical custom sources',
                'ordering': ('-history_date', '-history_id'),
                'get_latest_by': ('history_date', 'history_id'),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name='HistoricalOutsideAccess',
            fields=[
                ('id', models.PositiveSmallIntegerField(db_index=True, default=1, editable=False)),
                ('lookups_enabled', models.BooleanField(default=False, verbose_name='look up citations and links')),
                ('contact_email', models.EmailField(blank=True, help_text='Sent to PubMed, Crossref and DataCite, which ask for one.', max_length=254)),
                ('assistant_enabled', models.BooleanField(default=False, verbose_name='let a model make suggestions')),
                ('assistant_url', models.CharField(blank=True, help_text='Any OpenAI-compatible server. Answers, claims and abstracts are sent to it.', max_length=500, validators=[ledger.models.sources.validate_endpoint], verbose_name='endpoint')),
                ('assistant_model', models.CharField(blank=True, max_length=200, verbose_name='model')),
                ('history_id', models.AutoField(primary_key=True, serialize=False)),
                ('history_date', models.DateTimeField(db_index=True)),
                ('history_change_reason', models.CharField(max_length=100, null=True)),
                ('history_type', models.CharField(choices=[('+', 'Created'), ('~', 'Changed'), ('-', 'Deleted')], max_length=1)),
                ('history_user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'verbose_name': 'historical outside access',
                'verbose_name_plural': 'historical outside accesss',
                'ordering': ('-history_date', '-history_id'),
                'get_latest_by': ('history_date', 'history_id'),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name='OutsideAccess',
            fields=[
                ('id', models.PositiveSmallIntegerField(default=1, editable=False, primary_key=True, serialize=False)),
                ('lookups_enabled', models.BooleanField(default=False, verbose_name='look up citations and links')),
                ('contact_email', models.EmailField(blank=True, help_text='Sent to PubMed, Crossref and DataCite, which ask for one.', max_length=254)),
                ('pubmed_key', models.CharField(blank=True, max_length=200, verbose_name='PubMed API key')),
                ('openfda_key', models.CharField(blank=True, max_length=200, verbose_name='openFDA API key')),
                ('assistant_enabled', models.BooleanField(default=False, verbose_name='let a model make suggestions')),
                ('assistant_url', models.CharField(blank=True, help_text='Any OpenAI-compatible server. Answers, claims and abstracts are sent to it.', max_length=500, validators=[ledger.models.sources.validate_endpoint], verbose_name='endpoint')),
                ('assistant_model', models.CharField(blank=True, max_length=200, verbose_name='model')),
                ('assistant_key', models.CharField(blank=True, max_length=500, verbose_name='API key')),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(('id', 1)), name='one_outside_access')],
            },
        ),
        migrations.CreateModel(
            name='Snapshot',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('source', models.CharField(max_length=300)),
                ('subject', models.TextField()),
                ('question_hash', models.CharField(max_length=64)),
                ('fetched_at', models.DateTimeField()),
                ('body', models.BinaryField()),
                ('sha256', models.CharField(max_length=64)),
                ('works', models.JSONField(null=True)),
                ('supplied_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(fields=['question_hash', '-fetched_at'], name='ledger_snap_questio_1910aa_idx')],
            },
        ),
    ]

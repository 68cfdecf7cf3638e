import { CloudUpload } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../core/progress-text.ts';
import { playableAssets } from '../../core/upload/plan.ts';
import { describeQuota } from '../../core/upload/quota.ts';
import { call } from '../client.ts';
import { JobProgress } from '../shell/JobProgress.tsx';
import { useProject } from '../state/project.ts';
import { openDialog } from '../state/view.ts';
import { GrantDialog } from './UploadDialogs.tsx';
import { type Plan, type Selection, send, useUpload } from './upload-state.ts';

export function SendPanel({ plan, selection }: { plan: Plan; selection: Selection }): ReactNode {
  const { group, uploadsLeft, isSending, report, generated } = useUpload();
  const { quota, fresh, chosen } = selection;
  const isShort = fresh.length > quota.left;
  // The plan follows the field a moment late, and a click in between must not go to the old group.
  const isCurrent = group === '' || group === plan.group;
  const canSend = isCurrent && !isSending && !plan.blocker && chosen.size > 0 && chosen.size <= quota.left;
  const assetIds = playableAssets(plan.rows);
  const hasGenerated = useProject(({ takes }) =>
    takes.values().some((take) => take.generated && take.role === 'chosen'),
  );
  const heldBack = report?.heldBack.length ?? 0;
  return (
    <>
      <section className="stack">
        <h3 className="caption">Quota</h3>
        <p>{describeQuota(plan.quota)}</p>
        {plan.quota.source === 'assumed' && !plan.blocker && (
          <label className="row">
            <span className="grow muted">Uploads left, if you know better</span>
            <input
              size={5}
              inputMode="numeric"
              value={uploadsLeft}
              onChange={({ target }) => useUpload.setState({ uploadsLeft: target.value.replace(/\D/g, '') })}
            />
          </label>
        )}
      </section>
      {hasGenerated && (
        <label className="row">
          <input
            type="checkbox"
            checked={generated}
            disabled={isSending}
            onChange={({ target }) => useUpload.setState({ generated: target.checked, picked: null })}
          />
          Include generated takes
        </label>
      )}
      {plan.warnings.map((warning) => (
        <p key={warning} className="upload-note warn-note">
          {warning}
        </p>
      ))}
      {plan.blocker && (
        <p className="upload-note warn-note">
          {plan.blocker.message} {plan.blocker.fix}
        </p>
      )}
      {isShort && !plan.blocker && !isSending && (
        <p className="upload-note warn-note">
          {counted(fresh.length, 'file')} to upload, with {quota.left} left in the quota.
          {quota.left > 0 && ` Tick up to ${quota.left} to send now.`}
        </p>
      )}
      {isShort && quota.left > 0 && !plan.blocker && !isSending && (
        <button type="button" onClick={() => useUpload.setState({ picked: new Set(fresh.slice(0, quota.left)) })}>
          Tick the first {quota.left}
        </button>
      )}
      <section className="stack">
        <button type="button" className="primary send" disabled={!canSend} onClick={() => send(plan, [...chosen])}>
          <CloudUpload aria-hidden="true" />
          {isSending
            ? 'Uploading…'
            : fresh.length === 0
              ? 'Nothing new to upload'
              : `Upload ${counted(chosen.size, 'file')}`}
        </button>
        {isSending && (
          <>
            <JobProgress job="upload" />
            <button type="button" onClick={() => call('cancel', { job: 'upload' })}>
              Stop after the files on their way
            </button>
          </>
        )}
        <p className="muted" role="status">
          {report &&
            !isSending &&
            assetIds.length > 0 &&
            `The ids were written to the modules in ${plan.ledger === 'live' ? 'out' : 'out/rehearsal'}.`}
          {heldBack > 0 &&
            ` Until Roblox approves ${counted(heldBack, 'retake')}, the earlier audio and words stay in them.`}
        </p>
      </section>
      {assetIds.length > 0 && !plan.blocker && (
        <button type="button" className="quiet" onClick={() => openDialog(<GrantDialog assetIds={assetIds} />)}>
          Let another experience use these…
        </button>
      )}
    </>
  );
}

import {
  Ban,
  Bot,
  Check,
  CircleAlert,
  CircleDashed,
  CircleHelp,
  Clock,
  CloudUpload,
  Copy,
  type LucideIcon,
  Plus,
  X,
} from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { byStatus, type PlanRow, type PlanStatus, STATUS_NAMES } from '../../core/upload/plan.ts';
import { VirtualList } from '../controls/VirtualList.tsx';
import { inTurn } from '../state/messages.ts';
import { goTo } from '../state/navigation.ts';
import { openDialog } from '../state/view.ts';
import { AdoptDialog, ResendDialog } from './UploadDialogs.tsx';
import { type Plan, type Selection, useUpload } from './upload-state.ts';

const LOOKS: Record<PlanStatus, [icon: LucideIcon, tone: string]> = {
  unknown: [CircleHelp, 'warn'],
  failed: [CircleAlert, 'bad'],
  rejected: [X, 'bad'],
  blocked: [Ban, 'bad'],
  new: [Plus, ''],
  sending: [CloudUpload, ''],
  processing: [CloudUpload, ''],
  duplicate: [Copy, 'muted'],
  waiting: [CircleDashed, 'muted'],
  generated: [Bot, 'muted'],
  pending: [Clock, ''],
  approved: [Check, 'good'],
};

const ADOPTABLE: PlanStatus[] = ['new', 'unknown', 'failed', 'rejected', 'blocked', 'processing'];

function Badge({ status, count }: { status: PlanStatus; count?: number }): ReactNode {
  const [Icon, tone] = LOOKS[status];
  return (
    <span className={`state ${tone}`}>
      <Icon aria-hidden="true" />
      {count === undefined
        ? STATUS_NAMES[status]
        : `${count.toLocaleString('en')} ${STATUS_NAMES[status].toLowerCase()}`}
    </span>
  );
}

type Props = { plan: Plan; selection: Selection };

export function PlanList({ plan, selection }: Props): ReactNode {
  const groups = useMemo(() => byStatus(plan.rows), [plan]);
  const rows = useMemo(() => groups.flatMap(([, some]) => some), [groups]);
  return (
    <section className="upload-plan" aria-label="Plan">
      <header className="row">
        <h2 className="grow">Upload</h2>
        {groups.map(([status, some]) => (
          <Badge key={status} status={status} count={some.length} />
        ))}
      </header>
      {rows.length === 0 && <p className="empty muted">There are no takes to upload.</p>}
      <VirtualList role="group" aria-label="Takes" hidden={rows.length === 0} rows={rows} rowHeightPx={40}>
        {(row) => <Row key={row.takeId} row={row} plan={plan} selection={selection} />}
      </VirtualList>
    </section>
  );
}

function Row({ row, plan, selection: { chosen } }: Props & { row: PlanRow }): ReactNode {
  const isBusy = useUpload((state) => state.isSending);
  const { file, status, note, audio, assetId } = row;
  const canAct = !isBusy && !plan.blocker;
  function toggle(hash: string): void {
    useUpload.setState({ picked: chosen.symmetricDifference(new Set([hash])) });
  }
  return (
    <div className="upload-row">
      <span className="row">
        {status === 'new' && audio && (
          <input
            type="checkbox"
            aria-label={`Upload ${file}`}
            disabled={isBusy}
            checked={chosen.has(audio)}
            onChange={() => toggle(audio)}
          />
        )}
      </span>
      <button
        type="button"
        className="quiet file"
        title={`Listen to ${file}`}
        onClick={() => inTurn(() => goTo(`take:${row.takeId}`))}
      >
        <span className="clip">{file}</span>
      </button>
      <Badge status={status} />
      <span className="note muted" title={note ?? undefined}>
        {assetId && status !== 'rejected' ? `rbxassetid://${assetId}` : note}
      </span>
      <span className="row">
        {canAct && row.canResend && (
          <button
            type="button"
            aria-label={`Send ${file} again`}
            onClick={() => openDialog(<ResendDialog plan={plan} row={row} />)}
          >
            Send again…
          </button>
        )}
        {canAct && ADOPTABLE.includes(status) && (
          <button
            type="button"
            className={row.canResend ? undefined : 'quiet'}
            aria-label={`Adopt an id for ${file}`}
            onClick={() => openDialog(<AdoptDialog plan={plan} row={row} />)}
          >
            Adopt an id…
          </button>
        )}
      </span>
    </div>
  );
}
